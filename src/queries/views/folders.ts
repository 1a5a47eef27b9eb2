// A folder from above: its large parts as bands, their parts as cards, and the weight of the edges between them.
import type { Graph } from '../../graph/graph';
import { append, groupBy } from '../../model/collections';
import type { GraphEdge } from '../../model/graph';
import { compareText } from '../../model/order';
import { fold, shownIds } from './cards';
import { passesEdge } from './filters';
import { isFolder, partsOf } from './folder-tree';
import type { Part } from './folder-tree';
import { bundleLink, isContainment, keepBackbone } from './links';
import type { Band, Card, Picture, View } from './picture';

const MOST_BANDS = 4;
/** The share of the files that earns a folder a band of its own. */
const BAND_SHARE = 0.12;
/** Unless such folders hold this share between them, one flat list is the truer picture. */
const BANDED_SHARE = 0.8;
const MOST_CALL_LINKS = 3;
const FEWEST_FILES_IN_A_BAND = 3;

interface Group {
  /** Absent for the parts that have no band of their own. */
  path?: string;
  parts: Part[];
}
type Traffic = Map<Part, Map<Part, GraphEdge[]>>;

function groupsOf(folder: Part): Group[] {
  const parts = partsOf(folder);
  if (parts.length === 0) return [];
  const least = Math.max(FEWEST_FILES_IN_A_BAND, folder.files.length * BAND_SHARE);
  const large = parts.filter((part) => part.files.length >= least).slice(0, MOST_BANDS);
  if (large.reduce((sum, part) => sum + part.files.length, 0) < folder.files.length * BANDED_SHARE) return [{ parts }];
  const groups: Group[] = large.map((part) => ({ path: part.path, parts: partsOf(part) }));
  return parts.length > large.length ? [...groups, { parts: parts.slice(large.length) }] : groups;
}

function trafficBetween(graph: Graph, view: View, parts: Part[]): Traffic {
  const partOfFile = new Map<string | undefined, Part>();
  for (const part of parts) for (const file of part.files) partOfFile.set(file, part);
  const traffic: Traffic = new Map(parts.map((part) => [part, new Map()]));
  for (const edge of graph.edges()) {
    // A link to a screen is no dependency, and would tie every folder to the one with the pages.
    if (isContainment(edge) || edge.kind === 'navigates_to' || !passesEdge(view, edge)) continue;
    const from = partOfFile.get(edge.source.file);
    const to = from && partOfFile.get(graph.node(edge.to)!.file);
    if (to && from !== to) append(traffic.get(from)!, to, edge);
  }
  return traffic;
}

/** The edges that leave and enter each thing, where `thingOf` says which parts count as one. */
function flowsOf<Thing>(
  traffic: Traffic,
  thingOf: (part: Part) => Thing,
): (thing: Thing) => { all: number; outward: number } {
  const leaving = new Map<Thing, number>();
  const entering = new Map<Thing, number>();
  for (const [fromPart, targets] of traffic) {
    for (const [toPart, edges] of targets) {
      const [from, to] = [thingOf(fromPart), thingOf(toPart)];
      if (from === to) continue;
      leaving.set(from, (leaving.get(from) ?? 0) + edges.length);
      entering.set(to, (entering.get(to) ?? 0) + edges.length);
    }
  }
  return (thing) => {
    const all = (leaving.get(thing) ?? 0) + (entering.get(thing) ?? 0);
    return { all, outward: all === 0 ? -1 : (leaving.get(thing) ?? 0) / all };
  };
}

function cardOfPart(part: Part, base: string, packages: ReadonlySet<string>): Card {
  const label = part.path.slice(base.length).replace(/\/$/, '');
  const opens = { kind: 'overview', path: part.path } as const;
  return isFolder(part)
    ? {
        id: part.path,
        type: packages.has(part.path) ? 'package' : 'folder',
        label,
        badge: String(part.files.length),
        opens,
      }
    : { id: part.path, type: 'file', label, source: { file: part.path, line: 1 } };
}

/** A package goes by its own name and `src/` says nothing, unless that would make two cards alike. */
function shortenLabels(cards: Card[]): void {
  const short = ({ type, label }: Card): string => label.replace(type === 'package' ? /^.*\// : /^src\//, '');
  for (const [label, [card, twin]] of groupBy(cards, short)) if (!twin) card!.label = label;
}

export function folderBands(
  graph: Graph,
  view: View,
  folder: Part,
  packages: ReadonlySet<string>,
): Pick<Picture, 'bands' | 'links'> {
  const groups = groupsOf(folder);
  const groupOfPart = new Map(groups.flatMap((group) => group.parts.map((part) => [part, group] as const)));
  const traffic = trafficBetween(graph, view, [...groupOfPart.keys()]);
  const partFlow = flowsOf(traffic, (part) => part);
  const groupFlow = flowsOf(traffic, (part) => groupOfPart.get(part)!);
  const roomy = { ...view, cap: Math.round(view.cap * Math.max(1, 3.5 / groups.length)) };

  // The busiest folders are shown, and what depends on much stands above what much depends on.
  const bands = groups
    .sort((a, b) => Number(!a.path) - Number(!b.path) || groupFlow(b).outward - groupFlow(a).outward)
    .map(({ path, parts }): Band => {
      const ranked = parts.toSorted(
        (a, b) => Number(isFolder(b)) - Number(isFolder(a)) || partFlow(b).all - partFlow(a).all,
      );
      const title = path?.slice(folder.path.length, -1) ?? (groups.length > 1 ? 'Elsewhere' : 'Contents');
      const cards = ranked.map((part) => cardOfPart(part, path ?? folder.path, packages));
      shortenLabels(cards);
      const room = path || groups.length === 1 ? roomy : { ...view, cap: Math.ceil(view.cap / 2) };
      const band = fold(room, path ?? './', title, cards, (card) => card);
      const outward = new Map(parts.map((part) => [part.path, partFlow(part).outward]));
      band.cards.sort((a, b) => outward.get(b.id)! - outward.get(a.id)!);
      return path ? { ...band, opens: { kind: 'overview', path } } : band;
    });

  const shown = shownIds(bands);
  const links = [...traffic]
    .filter(([from]) => shown.has(from.path))
    .flatMap(([from, targets]) =>
      [...targets]
        .filter(([to]) => shown.has(to.path))
        .map(([to, edges]) => bundleLink(graph, from.path, to.path, edges)),
    )
    .sort((a, b) => compareText(a.id, b.id));
  // What lies elsewhere stands last, and its links would run up across the whole picture.
  const elsewhere = shownIds(bands.slice(1).filter((band) => !band.opens));
  for (const link of links) link.minor = elsewhere.has(link.from);
  keepBackbone(links, Math.floor(view.cap / 2));
  // The calls from a client to its server are few, and are what joins the two halves of an app.
  const calls = links.filter((link) => link.evidence.every((edge) => edge.kind === 'calls'));
  for (const link of calls.sort((a, b) => b.count - a.count).slice(0, MOST_CALL_LINKS)) link.minor = false;
  return { bands, links };
}
