// `namespace`, `declare global` and `declare module`.
import type { ts as TS } from 'ts-morph';
import type { Slot } from '../../model/expressions';
import { FILE_NODE } from '../../model/facts';
import { mark } from '../../model/offers';
import { ts } from './compiler';
import { declare, declaredNames, lowerDeclaration } from './declarations';
import type { Lowering } from './lowering';
import { lowerAutoImport } from './nuxt';
import { lowerStatements } from './statements';
import { lowerInterface } from './type-declarations';

function statementsOf({ body }: TS.ModuleDeclaration): readonly TS.Statement[] {
  return !body || ts.isIdentifier(body) ? [] : ts.isModuleBlock(body) ? body.statements : [body];
}

export function markGlobal(cx: Lowering, statement: TS.Statement): void {
  for (const name of declaredNames(statement)) cx.mark(mark.global(name), cx.builder.name(name));
}

/** What a file adds to another module's types is no node, but it says what those members hold. */
function lowerAugmentation(cx: Lowering, module: string, statements: readonly TS.Statement[]): void {
  cx.locals.inBlock(() => {
    lowerStatements(
      cx,
      statements.filter((statement) => !ts.isInterfaceDeclaration(statement)),
    );
    for (const statement of statements)
      if (ts.isInterfaceDeclaration(statement)) cx.mark(mark.augments(module), lowerInterface(cx, statement, false));
  });
}

export function lowerNamespace(cx: Lowering, node: TS.ModuleDeclaration, slots: Map<string, Slot>): void {
  const { builder, locals } = cx;
  const statements = statementsOf(node);
  if (node.flags & ts.NodeFlags.GlobalAugmentation) {
    for (const statement of statements) {
      // Express takes additions to its types through this global namespace.
      if (ts.isModuleDeclaration(statement) && statement.name.text === 'Express') {
        lowerAugmentation(cx, 'express', statementsOf(statement));
        continue;
      }
      if (lowerAutoImport(cx, statement)) continue;
      // A name that the file imports or declares means that one here.
      if (declaredNames(statement).some((name) => slots.has(name) && name !== 'Window')) continue;
      if (lowerDeclaration(cx, statement, slots)) markGlobal(cx, statement);
    }
    return;
  }
  if (!ts.isIdentifier(node.name)) return lowerAugmentation(cx, node.name.text, statements);
  const self = builder.owner === FILE_NODE ? builder.name(node.name.text) : locals.read(node.name.text);
  declare(cx, slots, node.name.text, 'variable', node, (slot) => {
    const members = new Map(slot.attached?.map((member) => [member.name, member]));
    locals.inBlock(() => {
      for (const statement of statements) {
        for (const name of declaredNames(statement)) {
          const isType = ts.isInterfaceDeclaration(statement) || ts.isTypeAliasDeclaration(statement);
          if (!isType) locals.bind(name, builder.member(self, name));
          if (!ts.isVariableStatement(statement) && !ts.isFunctionDeclaration(statement))
            locals.bindType(name, builder.member(self, name));
        }
      }
      for (const statement of statements)
        if (!lowerDeclaration(cx, statement, members)) lowerStatements(cx, [statement]);
    });
    slot.attached = [...members.values()];
  });
}
