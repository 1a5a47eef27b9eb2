// One window of the editor on a copy of the shop demo, for the tests of a `describe`.
import { afterAll, beforeAll } from 'vitest';
import type { ExplorerPage } from '../pages/explorer';
import { Workbench } from '../pages/workbench';
import { editorFor, type OpenOptions } from './editor';
import { Sandbox } from './sandbox';

/** `prepare` may add files before the editor starts. */
export function openWindow(prepare?: (sandbox: Sandbox) => OpenOptions) {
  const window = {} as { sandbox: Sandbox; workbench: Workbench; sidebar: ExplorerPage };
  let close: (() => Promise<void>) | undefined;
  beforeAll(async () => {
    window.sandbox = new Sandbox();
    const opened = await editorFor(window.sandbox).open(prepare?.(window.sandbox));
    close = opened.close;
    window.workbench = new Workbench(opened.page);
    window.sidebar = await window.workbench.openSidebar();
  });
  afterAll(async () => {
    await close?.();
    window.sandbox.remove();
  });
  return window;
}
