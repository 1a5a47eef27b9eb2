// A copy of a project and a fresh profile of the editor, in a temporary folder.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import manifest from '../../../package.json';

export const VSIX = path.resolve(`${manifest.name}-${manifest.version}.vsix`);
/** An extension that only the tests load. */
export const DRIVER = path.resolve('test/editor/driver');

const SETTINGS = {
  'files.autoSave': 'off',
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.tips.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'security.workspace.trust.banner': 'never',
  'editor.minimap.enabled': false,
  'editor.stickyScroll.enabled': false,
  'typescript.validate.enable': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
};

export class Sandbox {
  readonly root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'throughline-')));
  readonly project: string;
  readonly profileArgs = [`--user-data-dir=${this.root}/data`, `--extensions-dir=${this.root}/extensions`];

  constructor(source = 'fixtures/shop', settings = {}) {
    this.project = path.join(this.root, path.basename(source));
    const filter = (file: string) => !['node_modules', '.pixelcontextifly'].includes(path.basename(file));
    fs.cpSync(fs.realpathSync(source), this.project, { recursive: true, verbatimSymlinks: true, filter });
    fs.mkdirSync(`${this.root}/data/User`, { recursive: true });
    fs.writeFileSync(`${this.root}/data/User/settings.json`, JSON.stringify({ ...SETTINGS, ...settings }));
  }

  write(file: string, text: string) {
    fs.mkdirSync(path.dirname(path.join(this.project, file)), { recursive: true });
    fs.writeFileSync(path.join(this.project, file), text);
  }

  /** A multi-root workspace of the project and the folders beside it. */
  workspaceWith(...folders: string[]) {
    const file = path.join(this.root, 'both.code-workspace');
    fs.writeFileSync(file, JSON.stringify({ folders: [this.project, ...folders].map((path) => ({ path })) }));
    return file;
  }

  /** The first line of a file that holds the text. */
  lineOf(file: string, text: string) {
    const lines = fs.readFileSync(path.join(this.project, file), 'utf8').split('\n');
    return lines.findIndex((line) => line.includes(text)) + 1;
  }

  remove() {
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 10 });
  }
}
