// Looks things up in the table of library types.
import { extract } from '../../languages';
import type { ClassExpr, ShapeExpr, Slot } from '../../model/expressions';
import type { RulesByLanguage } from '../languages/rules';
import { GLOBAL, type LibraryName } from '../names';
import { type Place, SourceFile } from '../source-file';
import { LIBRARY_TABLE, NAMESPACE_OF_MODULE } from './library-table';
import { argumentsOf, bind, type Bindings, declaredType, type Structure, type Type } from './type';

let table: SourceFile | undefined;
const tablesOfLanguages = new Map<string, SourceFile>();
let borrower: object | undefined;

/** No file of a project has such a name. */
function compile(name: string, declarations: string): SourceFile {
  return new SourceFile(extract(`\0${name}.ts`, new TextEncoder().encode(declarations)));
}

function tableFile(): SourceFile {
  return (table ??= compile('library', LIBRARY_TABLE));
}

/** The tables serve all linkers of a thread, and their answers hold for one. Undefined lets go of the last. */
export function lendLibraryTable(linker: object | undefined): void {
  if (linker !== borrower) for (const file of [table, ...tablesOfLanguages.values()]) file?.memory.clear();
  borrower = linker;
}

export function isLibraryTable({ path }: SourceFile): boolean {
  return path.charCodeAt(0) === 0;
}

type Named = Pick<LibraryName, 'module' | 'name'>;

export function modelOf(library: Named, rules: RulesByLanguage): Place | undefined {
  const { module, name } = library;
  const colon = module.indexOf(':');
  const language = module.slice(0, Math.max(colon, 0));
  if (colon < 0 || !Object.hasOwn(rules, language)) return scriptModelOf(library);
  const declarations = rules[language as keyof RulesByLanguage].libraryTypes;
  if (declarations === undefined) return undefined;
  if (!tablesOfLanguages.has(language)) tablesOfLanguages.set(language, compile(language, declarations));
  const file = tablesOfLanguages.get(language)!;
  const slot = file.slots.get(name.slice(name.lastIndexOf('.') + 1));
  return slot && { file, slot };
}

function scriptModelOf({ module, name }: Named): Place | undefined {
  const file = tableFile();
  let slot: Slot | undefined;
  if (module === GLOBAL && name.startsWith('React.'))
    return scriptModelOf({ module: 'react', name: name.slice('React.'.length) });
  if (module === GLOBAL) slot = file.slots.get(name);
  else if (Object.hasOwn(NAMESPACE_OF_MODULE, module)) {
    slot = file.slots.get(NAMESPACE_OF_MODULE[module]!);
    if (name) slot = slot!.attached!.find((member) => member.name === name);
  }
  // The table's namespaces are no globals.
  return slot && !(module === GLOBAL && slot.attached) ? { file, slot } : undefined;
}

const BUILT_INS = ['Array', 'Promise', 'Map', 'Set'] as const;
type BuiltIn = (typeof BUILT_INS)[number];

const declarations: Partial<Record<BuiltIn, ClassExpr | ShapeExpr>> = {};

function declarationOf(name: BuiltIn): ClassExpr | ShapeExpr {
  const file = tableFile();
  return (declarations[name] ??= file.expr(file.slots.get(name)!.declares![0]!) as ClassExpr | ShapeExpr);
}

export function builtIn(name: BuiltIn, ...args: Type[]): Structure {
  const file = tableFile();
  const expr = declarationOf(name);
  const bindings = args.reduce(
    (next: Bindings, type, i) => bind(file.expr(expr.typeParameters![i]!), type, next),
    undefined,
  );
  return declaredType('structure', file, expr, bindings, true);
}

export function isBuiltIn({ file, expr }: Structure): boolean {
  return file === table && BUILT_INS.some((name) => expr === declarationOf(name));
}

/** The arguments of a type, if it is that built-in one. */
export function builtInArguments(type: Type, name: BuiltIn): Type[] | undefined {
  return type.kind === 'structure' && type.file === table && type.expr === declarationOf(name)
    ? argumentsOf(type)
    : undefined;
}
