// Lines such as `+ a.ts#f invokes b.ts#g @0.7` or `- component a.ts#%`, checked against a graph. `%` matches anything.
import { expect } from 'vitest';
import type { Graph } from '../../src/graph/graph';
import { EDGE_KINDS } from '../../src/model/graph';
import { impact } from '../../src/queries/impact';
import { indexText, parseArchive } from './project';

const EDGE = new RegExp(`^(.+?) (${EDGE_KINDS.join('|')}|%) (.+?)(?: @([0-9.]+))?$`);

function pattern(text: string) {
  const pieces = text
    .split('%')
    .map((piece) => piece.replace(/[^\w\s]/g, (sign) => (sign < '\x80' ? `\\${sign}` : sign)));
  return new RegExp(`^${pieces.join('.*')}$`);
}

function matches(graph: Graph, claim: string): string[] {
  const [changed, dependent] = claim.split(' affects ');
  if (dependent) {
    const { affected, summary } = impact(graph, graph.node(changed));
    return [...affected.map(({ id }) => id), ...(summary.atLeast ? ['more'] : [])].filter((id) =>
      pattern(dependent).test(id),
    );
  }
  const [, from, kind, to, confidence] = (!/^(unresolved|problem) /.test(claim) && EDGE.exec(claim)) || [];
  if (from) {
    const patterns = [from, kind, to].map(pattern);
    return graph
      .edges()
      .filter((edge) => [edge.from, edge.kind, edge.to].every((part, i) => patterns[i].test(part)))
      .filter((edge) => !confidence || (edge.confidence ?? 1) === Number(confidence))
      .map((edge) => `${edge.from} ${edge.kind} ${edge.to}`);
  }
  const [type, ...words] = claim.split(' ');
  const id = pattern(words.join(' '));
  if (type === 'unresolved')
    return graph
      .unresolved()
      .map(({ from, kind, name }) => `${from} ${kind} ${name}`)
      .filter((text) => id.test(text));
  if (type === 'problem')
    return graph
      .problems()
      .map(({ file, message }) => `${file} ${message}`)
      .filter((text) => id.test(text));
  const isOfType = (node) => type === 'node' || node.type === type || (type === 'declared' && node.declared);
  return [...graph.nodes()].filter((node) => isOfType(node) && id.test(node.id)).map((node) => node.id);
}

/** What holds for every graph. */
export function integrityFaults(graph: Graph): string[] {
  const seen = new Set<string>();
  const faults = graph.edges().flatMap((edge) => {
    const name = `${edge.from} ${edge.kind} ${edge.to}`;
    const isRepeated = seen.has(name);
    seen.add(name);
    if (!graph.node(edge.from) || !graph.node(edge.to)) return `dangles: ${name}`;
    if (edge.confidence < 1 && !edge.reason) return `no reason: ${name}`;
    return isRepeated ? `repeated: ${name}` : [];
  });
  const crashes = graph.problems().filter(({ message }) => /Error/.test(message));
  return [...faults, ...crashes.map(({ file, message }) => `${file}: ${message}`)];
}

/** Indexes the files of an archive and checks the expectations above them. */
export function check(archive: string, graph = indexText(archive)) {
  const lines = parseArchive(archive)
    .head.split('\n')
    .filter((line) => /^[+-] /.test(line));
  const unmet = lines.flatMap((line) => {
    const found = matches(graph, line.slice(2));
    if (line.startsWith('+')) return found.length > 0 ? [] : `missing: ${line}`;
    return found.map((match) => `present: ${line} (${match})`);
  });
  expect(lines.some((line) => line.startsWith('+'))).toBe(true);
  expect([...unmet, ...integrityFaults(graph)]).toEqual([]);
}
