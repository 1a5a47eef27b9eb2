// Looks things up in the table of library types.
import { extract } from '../../languages';
import type { ClassExpr, ShapeExpr, Slot } from '../../model/expressions';
import { GLOBAL, type LibraryName } from '../names';
import { type Place, SourceFile } from '../source-file';
import { LIBRARY_TABLE, NAMESPACE_OF_MODULE } from './library-table';
import { argumentsOf, bind, type Bindings, declaredType, type Structure, type Type } from './type';

/** No file of a project has this name. */
const TABLE_PATH = '\0library.ts';
let table: SourceFile | undefined;
let borrower: object | undefined;

function tableFile(): SourceFile {
  return (table ??= new SourceFile(extract(TABLE_PATH, new TextEncoder().encode(LIBRARY_TABLE))));
}

/** The table serves all linkers of a thread, and its answers hold for one. Undefined lets go of the last. */
export function lendLibraryTable(linker: object | undefined): void {
  if (linker !== borrower) table?.memory.clear();
  borrower = linker;
}

export function isLibraryTable(file: SourceFile): boolean {
  return file === table;
}

export function modelOf({ module, name }: Pick<LibraryName, 'module' | 'name'>): Place | undefined {
  const file = tableFile();
  let slot: Slot | undefined;
  if (module === GLOBAL && name.startsWith('React.'))
    return modelOf({ module: 'react', name: name.slice('React.'.length) });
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
