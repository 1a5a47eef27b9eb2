// The benchmark's edits: one new line at the top of a function's body, in scripts that a seed picks.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

function firstBody(node) {
  return ts.isFunctionLike(node) && node.body && ts.isBlock(node.body) ? node.body : ts.forEachChild(node, firstBody);
}

/** With fewer files than `count`, they take turns. */
export function planEdits(root, files, count, seed) {
  const rank = (file) => createHash('sha1').update(`${seed} ${file}`).digest('hex');
  const shuffled = files
    .filter((file) => /\.[cm]?[jt]sx?$/.test(file))
    .map((file) => [rank(file), file])
    .sort();
  const edits = [];
  for (const [, file] of shuffled) {
    if (edits.length === Number(count)) break;
    const absolute = path.join(root, file);
    const source = ts.createSourceFile(file, fs.readFileSync(absolute, 'utf8'), ts.ScriptTarget.Latest);
    const offset = firstBody(source)?.statements.pos;
    if (offset) edits.push({ file, absolute, offset, line: source.getLineAndCharacterOfPosition(offset).line + 1 });
  }
  return edits.length === 0 ? [] : Array.from({ length: Number(count) }, (_, i) => edits[i % edits.length]);
}
