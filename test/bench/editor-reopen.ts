// From the start of the extension host to the right lenses on the screen, on a folder that was indexed before.
import fs from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright-core';
import type { Sandbox } from '../editor/support/sandbox';
import { row } from './rows.mjs';

const TURNS = 3;
const ADDED = 'export function first() {}\nexport function second() {\n  first();\n}\n';

/** Waits for a lens that works, which one that the editor only remembers does not. */
async function lensShown(page: Page, title = 'Show impact · ') {
  const found = await page.waitForFunction(
    (wanted) => {
      const titles = [...document.querySelectorAll('.codelens-decoration a')].map((lens) => lens.textContent);
      const title = titles.map((text) => text.replace(/\s/g, ' ')).find((text) => text.includes(wanted));
      return title && { title, at: Date.now(), loaded: performance.timeOrigin };
    },
    title,
    { polling: 20, timeout: 600_000 },
  );
  return found.jsonValue();
}

function reopenRow(label: string, { host, activation, window }: Record<string, number>) {
  row(label, host, undefined, `${activation} ms from our activation, ${Math.round(window)} ms from the window's start`);
}

/** `page` shows a file with its lenses. `reopen` closes the window and opens another, on that file or the one given. */
export async function measureReopening(sandbox: Sandbox, page: Page, reopen: (file?: string) => Promise<Page>) {
  async function time(title: string, file?: string) {
    const { at, loaded } = await lensShown(await reopen(file), title);
    const { host, activated } = JSON.parse(fs.readFileSync(path.join(sandbox.root, 'started.json'), 'utf8'));
    return { host: at - host, activation: at - activated, window: at - loaded };
  }
  const { title } = await lensShown(page);
  const runs = [];
  for (let turn = 0; turn < TURNS; turn++) runs.push(await time(title));
  reopenRow('reopened to lenses, median', runs.sort((a, b) => a.host - b.host)[Math.floor(TURNS / 2)]);

  sandbox.write('added-meanwhile.ts', ADDED);
  const added = path.join(sandbox.project, 'added-meanwhile.ts');
  reopenRow('  with a file added meanwhile', await time('1 direct · 1 total', added));
}
