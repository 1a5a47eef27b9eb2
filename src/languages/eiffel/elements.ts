// The elements of an ECF, which is XML.
import type * as HtmlParser from 'htmlparser2';
import type { FactsBuilder } from '../facts-builder';

export interface Element {
  tag: string;
  attributes: Partial<Record<string, string>>;
  children: Element[];
  text: string;
  line: number;
  endLine: number;
}

export function childrenOf({ children }: Element, tags: RegExp): Element[] {
  return children.filter(({ tag }) => tags.test(tag));
}

/** The top-level elements. The first that is left open is the file's problem. */
export function readElements(builder: FactsBuilder, text: string): Element[] {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { Parser } = require('htmlparser2') as typeof HtmlParser;
  const top: Element[] = [];
  const open: Element[] = [];
  let [line, counted] = [1, 0];
  const lineAt = (index: number): number => {
    for (; counted < index; counted++) if (text[counted] === '\n') line++;
    return line;
  };
  const parser: HtmlParser.Parser = new Parser(
    {
      onopentag(tag, attributes) {
        const start = lineAt(parser.startIndex);
        const element: Element = { tag, attributes, children: [], text: '', line: start, endLine: start };
        (open.at(-1)?.children ?? top).push(element);
        open.push(element);
      },
      ontext(piece) {
        if (open.length > 0) open.at(-1)!.text += piece;
      },
      onclosetag(tag, isImplied) {
        const element = open.at(-1);
        if (element?.tag !== tag) return;
        open.pop();
        element.endLine = lineAt(Math.min(parser.endIndex, text.length - 1));
        const isEmpty = element.children.length === 0 && text.startsWith('/>', parser.endIndex - 1);
        if (isImplied && !isEmpty && builder.problems.length === 0)
          builder.problem(`malformed XML: <${tag}> is not closed`, element.line);
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
  return top;
}
