// The edges from a file to those that it imports.
import { FILE_NODE, type ImportFact } from '../model/facts';
import { mark } from '../model/offers';
import type { FileOutput } from './file-output';

type Output = FileOutput<unknown>;

/** The compiler drops an import whose names are used only as types. */
function erasedSpecifiers({ file, sites }: Output): Set<string> {
  if (!/\.[cm]?tsx?$/i.test(file.path)) return new Set();
  const usedAsValue = new Set<string>();
  const visit = (id: number): void => {
    const expr = file.expr(id);
    if (expr.kind === 'member') visit(expr.object);
    else if (expr.kind === 'name') usedAsValue.add(expr.name);
    else if (expr.kind === 'call') visit(expr.callee);
  };
  for (const site of sites) if (site[0] !== 'type') visit(site[1]);
  for (const [, id] of file.facts.exports) visit(id);
  const isErased = new Map<string, boolean>();
  for (const { name, alias } of file.facts.slots) {
    const expr = alias === undefined ? undefined : file.expr(alias);
    if (expr?.kind === 'import' && !expr.required)
      isErased.set(expr.specifier, (isErased.get(expr.specifier) ?? true) && !usedAsValue.has(name));
  }
  return new Set([...isErased.keys()].filter((specifier) => isErased.get(specifier)));
}

function addByRules(out: Output, { specifier, member, typeOnly }: ImportFact): void {
  const { names } = out.linker;
  const module = names.module(out.file, specifier);
  const meaning = module && member !== undefined ? names.memberOf(module, member) : module;
  if (!meaning || (member !== undefined && meaning.kind !== 'module')) return;
  if (meaning.kind === 'library') {
    if (meaning.isMissing) out.unresolved('import', specifier);
  } else if (meaning.kind === 'place' || meaning.space === undefined)
    out.edge('imports', meaning.file.path, typeOnly && { typeOnly });
}

export function addImports(out: Output): void {
  const { file, linker } = out;
  const erased = erasedSpecifiers(out);
  for (const fact of file.facts.imports) {
    const { specifier, line, typeOnly, bindsNames } = fact;
    out.enter(FILE_NODE, line);
    if (!file.isScript) {
      linker.tracker.metered(() => addByRules(out, fact));
      continue;
    }
    const resolution = linker.modules.resolve(file, specifier);
    if (resolution.kind === 'missing') out.unresolved('import', specifier);
    if (resolution.kind === 'file')
      out.edge(
        'imports',
        resolution.path,
        typeOnly || (bindsNames && erased.has(specifier)) ? { typeOnly: true } : undefined,
      );
  }
  if (file.facts.stars.length === 0) return;
  const { suppliers, rest } = linker.names.passedOn(file);
  for (const [name, supplier] of suppliers) out.offers.add(file.keys.passedOn(name), supplier);
  if (rest) out.offers.add(file.keys.passedOn(''), JSON.stringify(rest));
}

/** Of the files in a package or a namespace, those are imported that the file's edges lead to. So this comes last. */
export function addImportsOfSpaces(out: Output): void {
  const { file, linker } = out;
  if (file.isScript) return;
  let used: Set<string> | undefined;
  for (const { specifier, member, line } of file.facts.imports) {
    const module = member === undefined ? linker.names.module(file, specifier) : undefined;
    if (module?.kind !== 'module' || module.space === undefined) continue;
    used ??= new Set(out.part.edges.map(({ to }) => to.slice(0, to.lastIndexOf('#'))));
    out.enter(FILE_NODE, line);
    for (const path of linker.project.markedPaths(mark.space(file.language, module.space)))
      if (used.has(path)) out.edge('imports', path);
  }
}
