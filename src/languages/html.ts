// Templates of components: the custom elements and the router links in them.
import type { FactsBuilder } from './facts-builder';

export interface TemplateUse {
  kind: 'element' | 'link';
  /** A link's unknown segments are written `:param`. */
  text: string;
  /** Counted from the template's first, which is 0. */
  line: number;
}

const USE =
  /<!--[^]*?(?:-->|$)|<([a-z]\w*-[\w-]+)|\srouterLink="(\/[^"]*)"|\s\[routerLink\]="\s*(?:\[\s*)?('\/[^"\]]*)(?:\]\s*)?"|\n/g;

function pathOfCommands(commands: string): string {
  return commands
    .split(',')
    .map((command) => /^\s*'([^']*)'\s*$/.exec(command)?.[1] ?? ':param')
    .join('/')
    .replace(/\/+/g, '/');
}

export function scanTemplate(text: string): TemplateUse[] {
  const uses: TemplateUse[] = [];
  let line = 0;
  for (const [whole, element, link, commands] of text.matchAll(USE)) {
    const at = line + (whole.startsWith('\n') ? 1 : 0);
    if (element) uses.push({ kind: 'element', text: element, line });
    else if (link ?? commands)
      uses.push({
        kind: 'link',
        text: link?.replace(/\{\{(?:(?!\{\{).)*?\}\}/g, ':param') ?? pathOfCommands(commands!),
        line: at,
      });
    line += whole.split('\n').length - 1;
  }
  return uses;
}

export function lowerHtml(builder: FactsBuilder, text: string): void {
  builder.facts.config = { uses: scanTemplate(text) };
}
