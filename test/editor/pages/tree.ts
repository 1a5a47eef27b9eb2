// A tree view of the sidebar.
import type { Locator } from 'playwright-core';

/** Not the copies that stick to the top. */
const ROW = '.monaco-list-rows > .monaco-list-row';

export class TreePage {
  constructor(readonly pane: Locator) {}

  message() {
    return this.pane.locator('.message').innerText();
  }

  /** The labels in view, from the top, indented by a space for each level. */
  rows() {
    return this.pane
      .locator(ROW)
      .evaluateAll((rows) =>
        rows
          .toSorted((a, b) => a.dataset.index - b.dataset.index)
          .map((row) => ' '.repeat(row.ariaLevel - 1) + row.querySelector('.label-name').textContent),
      );
  }

  row(label: string) {
    return this.pane.locator(ROW, { has: this.pane.page().getByText(label, { exact: true }) }).first();
  }

  async toggle(label: string) {
    await this.row(label).locator('.monaco-tl-twistie').click();
  }
}
