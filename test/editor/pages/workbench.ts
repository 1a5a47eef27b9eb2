// The editor's window, as a user works it.
import type { Page } from 'playwright-core';
import { vi } from 'vitest';
import { ExplorerPage } from './explorer';
import { TreePage } from './tree';

const plain = (text: string) => text.replace(/\s/g, ' ');

const IMPACT_LENS = /^Show\simpact/;

export class Workbench {
  constructor(readonly page: Page) {
    page.setDefaultTimeout(60_000);
  }

  status() {
    return this.page.locator('.statusbar-item', { hasText: 'Throughline:' }).innerText();
  }

  /** A webview lies in an overlay of the workbench, in the order in which they were made. */
  explorer(index = 0) {
    const frame = this.page
      .locator('iframe.webview.ready')
      .nth(index)
      .contentFrame()
      .frameLocator('iframe#active-frame');
    return new ExplorerPage(frame.locator('body'));
  }

  async openSidebar() {
    await this.page.locator('.activitybar a.action-label[aria-label^="Throughline"]').click();
    return this.explorer();
  }

  async pick(text: string | RegExp) {
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first().click();
  }

  async answer(text: string) {
    await this.page.locator('.quick-input-title', { hasText: /\w/ }).waitFor();
    await this.page.locator('.quick-input-box input').fill(text);
    await this.page.keyboard.press('Enter');
  }

  async run(command: string) {
    await this.quickOpen(`>${command}`);
    await this.pick(command);
  }

  async openFile(file: string) {
    const name = file.split('/').at(-1)!;
    await this.quickOpen(file);
    await this.pick(name);
    await this.page.locator('.tab.active', { hasText: name }).waitFor();
    await this.page.locator(`.monaco-editor.focused[data-uri$="${name}"]`).waitFor();
  }

  /** At the start of the active file. */
  async prepend(text: string) {
    await this.page.keyboard.press(process.platform === 'darwin' ? 'Meta+ArrowUp' : 'Control+Home');
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press('Enter');
    await this.page.locator('.tab.active.dirty').waitFor();
  }

  async save() {
    await this.page.keyboard.press('ControlOrMeta+s');
    await this.page.locator('.tab.active.dirty').waitFor({ state: 'detached' });
  }

  /** `name:line` of the active editor. */
  async cursor() {
    const name = await this.page.locator('.editor-group-container.active .tab.active .label-name').allInnerTexts();
    const position = await this.page.locator('[id="status.editor.selection"]').allInnerTexts();
    return `${name[0]}:${/Ln (\d+)/.exec(position[0] ?? '')?.[1]}`;
  }

  async editorText() {
    return plain((await this.page.locator('.editor-instance .view-lines').allInnerTexts()).join('\n'));
  }

  /** The lens that stands right above a line of code, once there is one. */
  private async lensAbove(code: string, start: string | RegExp) {
    const line = await this.page.locator('.view-line', { hasText: code }).first().boundingBox();
    for (const lens of await this.page.locator('.codelens-decoration > *', { hasText: start }).all()) {
      const box = await lens.boundingBox();
      if (box && line && box.y < line.y && line.y - box.y < 1.5 * line.height) return lens;
    }
    throw new Error(`There is no lens above ${code}.`);
  }

  async lensText(code: string, start = IMPACT_LENS) {
    return plain(await (await this.lensAbove(code, start)).innerText());
  }

  async clickLens(code: string, start = IMPACT_LENS) {
    await (await this.lensAbove(code, start)).click();
  }

  /** Moves the mouse onto a piece of the code in view. */
  async pointAt(code: string) {
    const line = this.page.locator('.editor-instance .view-line', { hasText: code }).first();
    const { x, y } = await line.evaluate((element, code) => {
      let offset = element.textContent.replace(/\s/g, ' ').indexOf(code) + Math.floor(code.length / 2);
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (offset >= texts.nextNode().length) offset -= texts.currentNode.length;
      const range = document.createRange();
      range.setStart(texts.currentNode, offset);
      const box = range.getBoundingClientRect();
      return { x: box.x + 2, y: box.y + box.height / 2 };
    }, code);
    await this.page.mouse.move(x, y, { steps: 2 });
  }

  async clickOn(code: string, button: 'left' | 'right' = 'left') {
    await this.pointAt(code);
    await this.page.mouse.down({ button });
    await this.page.mouse.up({ button });
  }

  async hoverText(code: string) {
    await this.page.mouse.move(0, 0);
    await this.pointAt(code);
    return plain(
      await this.page
        .locator('.monaco-editor .monaco-hover:visible', { hasText: 'Endpoint' })
        .innerText({ timeout: 5000 }),
    );
  }

  /** Of the context menu that is open. It ignores the mouse for a moment, so this uses the keyboard. */
  async chooseFromMenu(label: string) {
    await this.page.getByRole('menuitem', { name: label }).hover();
    await this.page.keyboard.press('Enter');
  }

  get impactTree() {
    return this.tree('Impact');
  }

  get reviewTree() {
    return this.tree('Review');
  }

  private tree(title: string) {
    return new TreePage(this.page.locator('.pane', { has: this.page.locator(`.pane-header[aria-label^="${title}"]`) }));
  }

  /** A key that is pressed while the focus moves into or out of a webview is lost. */
  private async quickOpen(text: string) {
    const open = async () => {
      await this.page.keyboard.press('F1');
      await this.page.locator('.quick-input-box input').fill(text, { timeout: 5_000 });
    };
    await vi.waitFor(open, { timeout: 60_000 });
  }
}
