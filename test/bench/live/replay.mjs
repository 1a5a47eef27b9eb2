// Replays a repository's last commits under one watching engine, which is told of nothing. At each commit its
// graph.json must have the bytes of a clean build's, which a new engine makes of a second checkout.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Engine } from '../../../src/engine/engine';
import { STORES, removeStores } from '../copies.mjs';

const LONGEST_WAIT_MS = 20_000;
const SHOWN_LINES = 3;

function git(folder, ...args) {
  return execFileSync('git', ['-C', folder, ...args], { encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity }).trim();
}

/** Without the time of the index and the checkout's own path. Latin-1 keeps every byte. */
function bytesOf(engine) {
  if (engine.writeError) throw new Error(engine.writeError);
  const text = fs.readFileSync(path.join(engine.root, STORES.ours, 'graph.json'), 'latin1');
  return text.replace(/"indexedAt":"[^"]*"/, '').replace(/"root":"[^"]*"/, '');
}

async function cleanBuild(root) {
  removeStores(root);
  const engine = await Engine.open(root);
  await engine.persist();
  await engine.close();
  return bytesOf(engine);
}

async function catchesUp(engine, expected, milliseconds) {
  for (const end = performance.now() + milliseconds; ; await setTimeout(200)) {
    await engine.flush();
    if (bytesOf(engine) === expected) return true;
    if (performance.now() >= end) return false;
  }
}

async function explain(engine, expected) {
  const [live, clean] = [bytesOf(engine), expected].map((text) => new Set(text.split('\n')));
  const only = (lines, others) => [...lines].filter((line) => !others.has(line)).slice(0, SHOWN_LINES);
  for (const line of only(live, clean)) console.log(`  only live:  ${line}`);
  for (const line of only(clean, live)) console.log(`  only clean: ${line}`);
  await engine.refresh();
  if (await catchesUp(engine, expected, 0))
    console.log('  A look at the whole folder mends it: the watcher missed a change.');
}

export async function replay(repository, { commits: count, scratch }) {
  const [watched, other] = ['watched', 'clean'].map((name) => path.join(scratch, name, 'project'));
  for (const clone of [watched, other]) git(scratch, 'clone', '--shared', '--no-checkout', '--', repository, clone);
  const [start, ...commits] = git(watched, 'rev-list', '--first-parent', '--reverse', `-${count + 1}`, 'HEAD').split(
    '\n',
  );
  if (commits.length < count) throw new Error(`The repository has only ${commits.length} commits after its first.`);
  const checkOut = (clone, commit) => git(clone, 'checkout', '--quiet', '--force', '--detach', commit);

  checkOut(watched, start);
  const engine = await Engine.open(watched);
  await engine.watch();
  let equal = 0;
  for (const [i, commit] of commits.entries()) {
    const changed = git(watched, 'diff', '--name-only', 'HEAD', commit).split('\n').filter(Boolean).length;
    for (const clone of [watched, other]) checkOut(clone, commit);
    const expected = await cleanBuild(other);
    const isEqual = await catchesUp(engine, expected, LONGEST_WAIT_MS);
    const outcome = isEqual ? `the same ${expected.length} bytes` : 'DIFFERENT';
    console.log(
      `${String(i + 1).padStart(4)} ${commit.slice(0, 10)} ${String(changed).padStart(5)} changed   ${outcome}`,
    );
    if (isEqual) equal++;
    else await explain(engine, expected);
  }
  await engine.close();
  console.log(`\n${equal} of ${count} commits gave the bytes of a clean build.`);
  process.exitCode = Number(equal < count);
}
