// Ten times the files: a first index of ten copies of a project side by side, against that of one.
import fs from 'node:fs';
import path from 'node:path';
import { copyProject, removeStores } from './copies.mjs';
import { medians, runCli } from './processes.mjs';
import { atMost, processRow, figureRow, times } from './rows.mjs';

const COPIES = 10;
const TEXT = /\.([cm]?[jt]sx?|json)$/;
const SCOPE = /(?<=['"])@[\w.-]+(?=\/)/g;

/** Each copy gets package scopes of its own, or the imports of all copies would end in one of them. */
function addCopy(project, root, number) {
  const copy = copyProject(project, path.join(root, `copy${number}`), ['.git']);
  const files = fs
    .readdirSync(copy, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && TEXT.test(entry.name))
    .map((entry) => path.join(entry.parentPath, entry.name));
  const read = (file) => fs.readFileSync(file, 'latin1');
  const manifests = files.filter((file) => path.basename(file) === 'package.json');
  const own = new Set(manifests.map((file) => /"name"\s*:\s*"(@[\w.-]+)\//.exec(read(file))?.[1]));
  const renamed = (scope) => (own.has(scope) ? `${scope}-${number}` : scope);
  for (const file of files) fs.writeFileSync(file, read(file).replace(SCOPE, renamed), 'latin1');
}

export function measureScale({ scratch, project, repeat }) {
  const roots = [0, 1, COPIES].map((copies) => {
    const root = path.join(scratch, `times${copies}`);
    fs.mkdirSync(root);
    // With one file, the process still loads the compiler.
    if (copies === 0) fs.writeFileSync(path.join(root, 'empty.ts'), '');
    for (let number = 0; number < copies; number++) addCopy(project, root, number);
    return root;
  });
  const firstIndexOf = (root) => () => {
    removeStores(root);
    return runCli('index', root, '--json');
  };
  const [idle, one, ten] = medians(repeat, roots.map(firstIndexOf));
  const [small, large] = [one, ten].map(({ output }) => JSON.parse(output));
  console.log();
  processRow('first index of one copy', one);
  processRow(`first index of ${COPIES} copies`, ten);
  figureRow('  files', times(large.files / small.files), `edges ${times(large.edges / small.edges)}`);
  for (const [label, field] of Object.entries({ time: 'milliseconds', memory: 'megabytes' })) {
    const net = (ten[field] - idle[field]) / (one[field] - idle[field]);
    figureRow(
      `  ${label}`,
      atMost(ten[field] / one[field], 12, times),
      `${times(net)} beyond what one empty file takes`,
    );
  }
}
