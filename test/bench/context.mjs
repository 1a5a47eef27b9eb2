// Scores `context`, or any command that answers a question, on questions whose needed symbols are known.
//   node test/bench/context.mjs QUESTIONS.json FOLDER [--set heldOut] [--budget 4000] [-- COMMAND ARGUMENTS…]
// The question is the command's last argument. Exits with 1 below 90%.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';

const CHARACTERS_PER_TOKEN = 3.5;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    set: { type: 'string', default: 'development' },
    budget: { type: 'string', default: '4000' },
    cli: { type: 'string', default: path.resolve(import.meta.dirname, '../../dist/cli.js') },
  },
});
const [file, folder, ...other] = positionals;
const run = ([command, ...args]) => execFileSync(command, args, { encoding: 'utf8', maxBuffer: Infinity });
const ask =
  other.length > 0 ? other : [process.execPath, values.cli, 'context', '--budget-tokens', values.budget, folder];

run([process.execPath, values.cli, 'index', folder]);
const graph = JSON.parse(fs.readFileSync(path.join(folder, '.pixelcontextifly/graph.json'), 'utf8'));
const nodes = new Map([...graph.nodes, ...graph.detail.nodes].map((node) => [node.id, node]));

/** `shown`: the line that declares it is there, with its number. `found`: that, or its name beside its file and line.
 * `mentioned`: its name and its file occur anywhere, which no format of answer can fail. */
function judge(answer, id) {
  const node = nodes.get(id);
  if (!node) throw new Error(`${id} is not declared in ${folder}`);
  const name = node.name.split('.').at(-1);
  const source = fs.readFileSync(path.join(folder, node.file), 'utf8').split(/\r?\n/);
  const at = source.findIndex((text, i) => i + 1 >= node.line && text.includes(name) && !/^\s*@/.test(text));
  const lines = answer.split('\n');
  const shown =
    answer.includes(node.file) &&
    lines.some((text) => text.startsWith(`${at + 1}`) && text.includes(source[at].trim()));
  const places = [node.line, at + 1].map((line) => `${node.file}:${line}`);
  return {
    shown,
    mentioned: answer.includes(node.file) && answer.includes(name),
    found: shown || lines.some((text) => text.includes(name) && places.some((place) => text.includes(place))),
  };
}

const totals = {
  needed: 0,
  found: 0,
  shown: 0,
  foundUncut: 0,
  shownUncut: 0,
  mentionedUncut: 0,
  tokens: 0,
  questions: 0,
};
for (const { question, needs } of JSON.parse(fs.readFileSync(file, 'utf8'))[values.set]) {
  const answer = run([...ask, question]);
  const within = answer.slice(0, values.budget * CHARACTERS_PER_TOKEN);
  const tokens = Math.round(answer.length / CHARACTERS_PER_TOKEN);
  console.log(`${String(tokens).padStart(6)} tokens  ${question}`);
  for (const id of needs) {
    const [cut, uncut] = [judge(within, id), judge(answer, id)];
    if (!cut.shown) console.log(`${cut.found ? 'no source' : 'MISSED'}`.padStart(24), id);
    totals.found += cut.found;
    totals.shown += cut.shown;
    totals.foundUncut += uncut.found;
    totals.shownUncut += uncut.shown;
    totals.mentionedUncut += uncut.mentioned;
  }
  totals.needed += needs.length;
  totals.tokens += tokens;
  totals.questions++;
}
console.log(JSON.stringify(totals));
process.exitCode = Number(totals.found < 0.9 * totals.needed);
