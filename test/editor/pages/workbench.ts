// The editor's window, as a user works it.
import type { Page } from 'playwright-core';
import { ExplorerPage } from './explorer';

const plain = (text: string) => text.replace(/\s/g, ' ');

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
  private async lensAbove(code: string) {
    const line = await this.page.locator('.view-line', { hasText: code }).first().boundingBox();
    for (const lens of await this.page.locator('.codelens-decoration a').all()) {
      const box = await lens.boundingBox();
      if (box && line && box.y < line.y && line.y - box.y < 1.5 * line.height) return lens;
    }
    throw new Error(`There is no lens above ${code}.`);
  }

  async lensText(code: string) {
    return plain(await (await this.lensAbove(code)).innerText());
  }

  async clickLens(code: string) {
    await (await this.lensAbove(code)).click();
  }

  private async quickOpen(text: string) {
    await this.page.keyboard.press('F1');
    await this.page.locator('.quick-input-box input').fill(text);
  }
}
