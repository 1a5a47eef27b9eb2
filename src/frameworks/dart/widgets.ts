// Flutter's widgets and their State classes, and flutter_hooks.
import { importsPackage } from '../../link/languages/dart/libraries';
import type { Linker } from '../../link/linker';
import type { Place } from '../../link/source-file';
import type { LibraryType } from '../../link/types/type';
import type { GraphEdge } from '../../model/graph';
import type { Framework, Output } from '../framework';
import { classNodeOf, IN_DART, libraryBasesOf, referToMethods } from './classes';

/** Beyond those that are named `…Widget`, the ones that are commonly extended. */
const WIDGET =
  /Widget$|^(Inherited(Model|Notifier|Theme)|GetView|StackedView|(Text)?FormField|AppBar|Container|Text|Icon|ListTile|Card|Scaffold|(Alert)?Dialog|(Elevated|Text|Outlined|Icon|Filled)Button)$/;
const STATE = /^(Consumer|AnimatedWidgetBase|ImplicitlyAnimatedWidget)?State$/;
const CALLED_BY_FLUTTER =
  /^(build(er)?|create(State|Element|RenderObject)|update(RenderObject|ShouldNotify)|initState|dispose|(de)?activate|did[A-Z]\w+|reassemble)$/;
const CALLED_TO_PAINT = /^(paint|shouldRepaint|getClip|shouldReclip|build\w*)$/;
const HOOK_NAME = /^_?use[A-Z]/;
const OF_THE_WIDGET = new Set(['renders', 'uses', 'navigates_to']);

function baseNamed(linker: Linker, place: Place, name: RegExp): LibraryType | undefined {
  return libraryBasesOf(linker, place).find((base) => name.test(base.name ?? ''));
}

/** The widget of each State class in the file, by their ids. */
function widgetsOfStates({ file, linker }: Output): Map<string, string> {
  const owners = new Map<string, string>();
  for (const slot of file.facts.slots) {
    const state = slot.declares && linker.tracker.metered(() => baseNamed(linker, { file, slot }, STATE));
    const widget = state && classNodeOf(linker, state.args?.[0]);
    if (widget?.type === 'component') owners.set(file.nodeId(slot.node), widget.id);
  }
  return owners;
}

export const widgets: Framework = {
  languages: IN_DART,

  classify(place, linker) {
    const { file, slot } = place;
    if (slot.declares) return baseNamed(linker, place, WIDGET) && { type: 'component', framework: 'flutter' };
    const isHook = HOOK_NAME.test(slot.name) && file.facts.declarations[slot.node]!.kind === 'function';
    return isHook && importsPackage(linker.names, file, 'flutter_hooks') ? { type: 'hook' } : undefined;
  },

  declaration(place, out) {
    const names = libraryBasesOf(out.linker, place).map(({ name = '' }) => name);
    if (names.some((name) => WIDGET.test(name) || STATE.test(name))) referToMethods(out, place, CALLED_BY_FLUTTER);
    else if (names.some((name) => /^Custom(Painter|Clipper)$|Delegate$/.test(name)))
      referToMethods(out, place, CALLED_TO_PAINT);
  },

  /** What a State shows, uses and navigates to counts for its widget too. */
  end(out) {
    const owners = widgetsOfStates(out);
    if (owners.size === 0) return;
    const { path } = out.file;
    const widgetOf = (id: string): string | undefined => owners.get(path + id.slice(path.length).split('.')[0]!);
    const lifted = (edges: readonly GraphEdge[]): GraphEdge[] =>
      edges.flatMap((edge) => {
        const from = OF_THE_WIDGET.has(edge.kind) ? widgetOf(edge.from) : undefined;
        return from === undefined || from === edge.to ? [] : { ...edge, from };
      });
    for (const edge of lifted(out.foreignEdges)) out.foreignEdges.push(edge);
    for (const edge of lifted(out.part.edges))
      (edge.from.startsWith(`${path}#`) ? out.part.edges : out.foreignEdges).push(edge);
    for (const claim of [...out.claims]) {
      const from = claim.kind === 'request' && claim.channel === 'navigation' ? widgetOf(claim.from) : undefined;
      if (from !== undefined && claim.kind === 'request') out.claim({ ...claim, from });
    }
  },
};
