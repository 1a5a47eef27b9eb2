// Saves on a live engine, and the declarations whose change relinks the most.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { compareNodes } from '../../../src/model/order';
import { isDependency } from '../../../src/queries/dependency-rules';
import { impact } from '../../../src/queries/impact';
import { declarationsAt } from '../../../src/queries/resolve-target';

const PAUSE_BETWEEN_SAVES_MS = 100;

/** From the save event to the finished impact of the declaration at that line. */
export async function timeSave(engine, { file, absolute, line }, write) {
  write();
  const start = performance.now();
  const { parsed, linked } = await engine.update([absolute]);
  const fileNode = engine.graph.node(file);
  impact(engine.graph, declarationsAt(engine.graph, fileNode, line)[0] ?? fileNode);
  const time = performance.now() - start;
  if (parsed !== 1) throw new Error(`The save of ${file} parsed ${parsed} files.`);
  await setTimeout(PAUSE_BETWEEN_SAVES_MS);
  return { time, linked };
}

/** The top-level declarations that the most other files use. */
export function mostUsed(graph, count) {
  const isExport = ({ id, name, file }) =>
    /\.[cm]?[jt]sx?#\w+$/.test(id) && id === `${file}#${name}` && name !== 'default';
  const usersOf = ({ id, file }) =>
    new Set(
      graph.incoming(id).flatMap((edge) => (isDependency(edge) && edge.source.file !== file ? edge.source.file : [])),
    ).size;
  return [...graph.nodes()]
    .filter(isExport)
    .map((node) => ({ node, users: usersOf(node) }))
    .filter(({ users }) => users > 0)
    .sort((a, b) => b.users - a.users || compareNodes(a.node, b.node))
    .slice(0, count);
}

/** Its file with the name changed throughout, and then as it was. Every user loses its edge and finds it again. */
export function renaming(root, { file, name, line }) {
  const absolute = path.join(root, file);
  const text = fs.readFileSync(absolute, 'utf8');
  return { file, absolute, line, texts: [text.replace(new RegExp(`\\b${name}\\b`, 'g'), `${name}Renamed`), text] };
}
