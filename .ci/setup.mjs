// Installs the dependencies unless they are there. npm runs it, in a checkout and in the clone of an install from git.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const npm = (args, options) => spawnSync(process.execPath, [process.env.npm_execpath, ...args], options);
// During `npm install -g`, a nested npm would inherit the -g.
const HERE = ['--global=false', '--include=dev'];

if (npm(['ls', ...HERE], { stdio: 'ignore' }).status !== 0) {
  const { status } = npm(['install', '--ignore-scripts', ...HERE], { stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

// `npm install -g <git URL>` prepares a temporary clone with a nested install, which links that clone as the global
// package. npm then unpacks through the link and deletes the clone. Once the nested install is over, undo its link.
const clone = fs.realpathSync('.');
if (path.basename(clone).startsWith('git-clone') && !process.env._PACOTE_NO_PREPARE_) {
  const installed = path.join(npm(['root', '--global'], { encoding: 'utf8' }).stdout.trim(), 'throughline');
  if (fs.existsSync(installed) && fs.realpathSync(installed) === clone) {
    fs.unlinkSync(installed);
    fs.mkdirSync(installed);
  }
}
