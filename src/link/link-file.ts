// Links one file: its nodes, the edges of its sites, and what the plugins make of it.
import { NONE } from '../model/collections';
import type { CallExpr, SiteRange } from '../model/expressions';
import { FILE_NODE } from '../model/facts';
import { addNodes } from './declarations';
import { FileOutput, type LinkedFile } from './file-output';
import { addImports, addImportsOfSpaces } from './imports';
import type { Linker } from './linker';
import { addAdditions, addOverrides } from './overrides';
import { type CallSite, type Plugin, pluginsFor } from './plugin';
import { addReferences } from './references';
import { libraryCallsOf } from './values/calls';
import type { LibraryCall } from './values/value';

export const SETTINGS_FILE = 'throughline.json';

class Call implements CallSite {
  private reached: readonly LibraryCall[] | undefined;

  constructor(
    private readonly out: FileOutput<unknown>,
    readonly expr: CallExpr,
    readonly argumentSites: SiteRange,
  ) {}

  get library(): readonly LibraryCall[] {
    return (this.reached ??= libraryCallsOf(this.out.linker.values, this.out.file, this.expr));
  }
}

function linkDeclarations<Claim>(out: FileOutput<Claim>, plugins: readonly Plugin<Claim>[]): void {
  const { file, linker } = out;
  addNodes(out);
  addImports(out);
  addAdditions(out);
  for (const plugin of plugins) {
    out.enter(FILE_NODE, 1);
    if (plugin.file) linker.tracker.metered(() => plugin.file!(out));
  }
  const declaring = plugins.filter((plugin) => plugin.declaration);
  for (const slot of file.facts.slots) {
    if (!slot.own) continue;
    linker.tracker.metered(() => {
      addOverrides(out, slot);
      for (const plugin of declaring) {
        out.enter(slot.node, file.facts.declarations[slot.node]!.line);
        plugin.declaration!({ file, slot }, out);
      }
    });
  }
}

function linkSites<Claim>(out: FileOutput<Claim>, plugins: readonly Plugin<Claim>[]): void {
  const { file, linker, sites } = out;
  const [registering, calling, visiting] = (['register', 'call', 'site'] as const).map((hook) =>
    plugins.filter((plugin) => plugin[hook]),
  );
  const libraryCalls = sites.map((site, index) => {
    if (site[0] !== 'call') return NONE;
    out.enter(site[3], site[2]);
    linker.tracker.renewAllowance();
    const expr = file.expr(site[1]) as CallExpr;
    const call = new Call(out, expr, [index - (expr.siteCount ?? 0), index]);
    const library = calling!.length > 0 ? call.library : NONE;
    for (const plugin of registering!) plugin.register!(call, out);
    return library;
  });
  sites.forEach((site, index) => {
    const use = site[0];
    out.enter(site[3], site[2], index);
    linker.tracker.renewAllowance();
    addReferences(out, use, site[1]);
    if (use !== 'call') return;
    for (const call of libraryCalls[index]!) for (const plugin of calling!) plugin.call!(call, out);
    for (const plugin of visiting!) plugin.site!(file.expr(site[1]) as CallExpr, out);
  });
}

/** With the sorted keys of all that was consulted. */
export type TrackedFile<Claim> = { linked: LinkedFile<Claim>; reads: Uint32Array };

function tracked<Claim>(linker: Linker, path: string, link: (out: FileOutput<Claim>) => void): TrackedFile<Claim> {
  const { value, reads } = linker.track(path, (file) => {
    const out = new FileOutput<Claim>(linker, file);
    link(out);
    return out.finish();
  });
  return { linked: value, reads };
}

/** What is left of a file on which linking failed: its nodes, so that no edge to them dangles. */
export function linkFailedFile(linker: Linker, path: string, failure: unknown): TrackedFile<never> {
  return tracked(linker, path, (out) => {
    addNodes(out);
    addImports(out);
    out.part.problems.push({ file: path, message: `its references could not be worked out: ${String(failure)}` });
  });
}

export function linkFile<Claim>(linker: Linker, path: string, plugins: readonly Plugin<Claim>[]): TrackedFile<Claim> {
  return tracked(linker, path, (out) => {
    if (path.toLowerCase() === SETTINGS_FILE) {
      for (const plugin of plugins) plugin.settings?.(linker.project.config(path) ?? {}, out);
    } else {
      const own = pluginsFor(out.file.language, plugins);
      linkDeclarations(out, own);
      linkSites(out, own);
      for (const plugin of own) if (plugin.end) linker.tracker.metered(() => plugin.end!(out));
      addImportsOfSpaces(out);
    }
  });
}
