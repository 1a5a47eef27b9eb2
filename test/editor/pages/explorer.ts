// The explorer, wherever it is shown.
import type { Locator } from 'playwright-core';

export class ExplorerPage {
  constructor(readonly body: Locator) {}

  title() {
    return this.body.locator('h1').innerText();
  }

  summary() {
    return this.body.locator('.summary').innerText();
  }

  details() {
    return this.body.locator('.details').innerText();
  }

  headings() {
    return this.body.locator('.heading > span:first-child').allTextContents();
  }

  labels(selector = '.card') {
    return this.body.locator(`${selector} .label`).allTextContents();
  }

  card(label: string) {
    return this.body
      .locator('.card')
      .filter({ has: this.body.page().getByText(label, { exact: true }) })
      .first();
  }

  /** A button of the toolbar or the details, else a view's tab. */
  async press(label: string) {
    const buttons = `vscode-button[title="${label}"], vscode-button:text-is("${label}"), .views :text-is("${label}")`;
    await this.body.locator(buttons).last().click();
  }

  async choose(item: string) {
    await this.press('More');
    await this.body.locator('.menu button', { hasText: item }).click();
  }

  /** Shows the neighbourhood of the best match. */
  async find(query: string) {
    await this.body.locator('[data-view="neighbourhood"]').click();
    await this.body.locator('vscode-text-field input').fill(query);
    const match = this.body.locator('.match').first();
    const name = await match.locator('span').innerText();
    await match.click();
    await this.body.locator('h1', { hasText: `Around ${name}` }).waitFor();
  }

  async toggleType(type: string) {
    await this.toggleFilter(`[data-type="${type}"]`);
  }

  async toggleFilter(chip: string) {
    if (await this.body.locator('.filter').isHidden()) await this.press('Filters');
    await this.body.locator(`.filter .chip${chip}`).click();
  }

  /** Where each card stands on the screen, by its id. */
  places() {
    return this.body
      .locator('.card')
      .evaluateAll((cards) =>
        cards.map((card) =>
          [card.dataset.id, card.getBoundingClientRect().x, card.getBoundingClientRect().y].join(' '),
        ),
      );
  }

  /** Clicks the drawn line itself, just before its arrow in a list. */
  async clickLink(from: string, to: string) {
    const ends = await Promise.all([from, to].map((label) => this.card(label).getAttribute('data-id')));
    const canvas = this.body.locator('.canvas');
    const end = await canvas.evaluate((container, [from, to]) => {
      const edge = container._cyreg.cy.edges().filter((e) => e.data('link').from === from && e.data('link').to === to);
      return edge.renderedTargetEndpoint();
    }, ends);
    await canvas.click({ position: { x: end.x - 4, y: end.y } });
  }

  /** The lowest contrast, as WCAG reckons it, of these texts against their cards or the page. */
  async leastContrast(selector: string) {
    const pairs = await this.body
      .locator(selector)
      .evaluateAll((all) =>
        all.map((one) => [getComputedStyle(one).color, getComputedStyle(one.closest('.card, body')).backgroundColor]),
      );
    return this.lowestOf(pairs);
  }

  async leastLinkContrast() {
    const pairs = await this.body
      .locator('.canvas')
      .evaluate((container) =>
        container._cyreg.cy
          .edges()
          .map((edge) => [edge.style('line-color'), getComputedStyle(document.body).backgroundColor]),
      );
    return this.lowestOf(pairs);
  }

  private lowestOf(pairs: string[][]) {
    if (pairs.length === 0) throw new Error('There is nothing to measure.');
    return this.body.evaluate((_, pairs) => {
      const pixel = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
      // Paints over the colour before, since a theme's colour may be translucent.
      const luminance = (colour) => {
        pixel.fillStyle = colour;
        pixel.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...pixel.getImageData(0, 0, 1, 1).data].map((part) =>
          part <= 10 ? part / 3294 : ((part / 255 + 0.055) / 1.055) ** 2.4,
        );
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
      };
      const ratios = pairs.map(([ink, ground]) => luminance(ground) / luminance(ink));
      return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
    }, pairs);
  }

  /** The pairs of cards, headings and figures that cover each other. */
  overlaps() {
    return this.body.locator('.card, .heading > span, .more, .figure').evaluateAll((all) => {
      const boxes = all.map((one) => ({ text: one.textContent, box: one.getBoundingClientRect() }));
      const meet = (a, b) =>
        a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
      return boxes.flatMap((a, i) =>
        boxes.slice(i + 1).flatMap((b) => (meet(a.box, b.box) ? `${a.text} | ${b.text}` : [])),
      );
    });
  }
}
