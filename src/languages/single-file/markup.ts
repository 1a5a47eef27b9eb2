// The markup of a Vue or a Svelte file as a tree. A parser of HTML would take the `<` and `>` of their expressions for tags.
import { MOST_NESTING } from '../../model/limits';
import { type Code, endOfGroup } from './code';

export interface Attribute {
  /** Empty for Svelte's `{name}` and `{...spread}`. */
  name: string;
  line: number;
  /** Without its quotes. */
  value?: Code;
  /** What Svelte has in braces. */
  expressions: Code[];
}

export interface Element {
  kind: 'element';
  name: string;
  line: number;
  attributes: Attribute[];
  children: Markup[];
  /** In place of children, where the content is no markup. */
  content?: Code;
}

/** One branch of a Svelte block, named as in `#each` or `:else`. The next branch is its sibling. */
export interface Branch {
  kind: 'branch';
  name: string;
  head: Code;
  children: Markup[];
}

export type Markup = Element | Branch | { kind: 'expression'; code: Code };

export interface Document {
  children: Markup[];
  /** The line of what is never closed. The tree ends there. */
  unclosedAt?: number;
}

const VOID_TAG = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
const STARTS = {
  vue: /<!--|<(\/?)([a-zA-Z][^\s/>]*)|\{\{/g,
  svelte: /<!--|<(\/?)([a-zA-Z][^\s/>]*)|\{(?:\s*(\/)[a-z]+\s*\}|\s*([#:][a-z]+))?/g,
};
const BETWEEN_ATTRIBUTES = { vue: /(?:\s|\/(?!>))*/y, svelte: /(?:\s|\/\/.*|\/\*[^]*?(?:\*\/|$)|\/(?!>))*/y };

export function attributeOf({ attributes }: Element, name: string): Attribute | undefined {
  return attributes.find((attribute) => attribute.name === name);
}

class Scanner {
  readonly document: Document = { children: [] };
  private readonly open: (Element | Branch)[] = [];
  /** The outermost open element with `v-pre`, in which braces are text. */
  private verbatim: Markup | undefined;
  private at = 0;
  private line = 1;

  constructor(
    private readonly text: string,
    private readonly dialect: 'vue' | 'svelte',
  ) {}

  scan(): void {
    const starts = STARTS[this.dialect];
    for (;;) {
      starts.lastIndex = this.at;
      const match = starts.exec(this.text);
      if (!match) break;
      const { 0: start, 1: slash, 2: tag, 3: blockEnd, 4: branch, index } = match;
      this.takeTo(index + start.length);
      if (start === '<!--') this.takeUntil('-->');
      else if (slash) this.close(({ name }) => name === tag);
      else if (tag) this.readElement(tag);
      else if (blockEnd) this.close(({ kind }) => kind === 'branch');
      else if (branch) this.readBranch(branch, index);
      else if (this.dialect === 'svelte') this.add({ kind: 'expression', code: this.takeBraces(index) });
      else if (this.open.length > 0 && !this.verbatim) this.add({ kind: 'expression', code: this.takeUntil('}}') });
    }
    const [unclosed] = this.open;
    if (unclosed) this.document.unclosedAt ??= unclosed.kind === 'element' ? unclosed.line : unclosed.head.line;
  }

  private readBranch(name: string, start: number): void {
    if (name.startsWith(':')) this.close(({ kind }) => kind === 'branch');
    this.enter({ kind: 'branch', name, head: this.takeBraces(start), children: [] });
  }

  private readElement(name: string): void {
    const element: Element = { kind: 'element', name, line: this.line, attributes: [], children: [] };
    let end: string;
    for (;;) {
      this.take(BETWEEN_ATTRIBUTES[this.dialect]);
      end = this.take(/\/?>/y);
      if (end || this.at === this.text.length) break;
      element.attributes.push(this.readAttribute());
    }
    if (!end) this.document.unclosedAt ??= element.line;
    else if (end === '/>' || VOID_TAG.test(name)) this.add(element);
    else if (this.holdsMarkup(element)) this.enter(element);
    else this.add({ ...element, content: this.takeUntil(`</${name}`) });
  }

  private holdsMarkup(element: Element): boolean {
    if (this.dialect === 'svelte' || this.open.length > 0) return !/^(script|style)$/.test(element.name);
    return element.name === 'template' && (attributeOf(element, 'lang')?.value?.text ?? 'html') === 'html';
  }

  private readAttribute(): Attribute {
    const hasBraces = this.dialect === 'svelte';
    const attribute: Attribute = { name: '', line: this.line, expressions: [] };
    if (hasBraces && this.take(/\{/y)) return { ...attribute, expressions: [this.takeBraces(this.at - 1)] };
    attribute.name = this.take(/[^][^\s=/>]*/y);
    if (!this.take(/\s*=\s*/y)) return attribute;
    const quote = this.take(/["']/y);
    const { at, line } = this;
    if (!hasBraces)
      return { ...attribute, value: quote ? this.takeUntil(quote) : { text: this.take(/[^\s>]*/y), line } };
    const plain = quote === '"' ? /[^"{]*/y : quote ? /[^'{]*/y : /(?:[^\s>{/]|\/(?!>))*/y;
    for (this.take(plain); this.take(/\{/y); this.take(plain)) attribute.expressions.push(this.takeBraces(this.at - 1));
    attribute.value = { text: this.text.slice(at, this.at), line };
    if (quote) this.takeUntil(quote);
    return attribute;
  }

  private add(node: Markup): void {
    (this.open.at(-1) ?? this.document).children.push(node);
  }

  private enter(node: Element | Branch): void {
    // HTML lets these go without an end tag.
    if (/^(li|p|d[dt]|t[dhr]|option)$/.test(node.name) && this.open.at(-1)?.name === node.name) this.open.pop();
    this.add(node);
    if (this.open.push(node) > MOST_NESTING / 2) throw new RangeError('nested too deeply');
    if (node.kind === 'element' && attributeOf(node, 'v-pre')) this.verbatim ??= node;
  }

  private close(isMeant: (node: Element | Branch) => boolean): void {
    const depth = this.open.findLastIndex(isMeant);
    if (depth >= 0 && this.open.splice(depth).some((node) => node === this.verbatim)) this.verbatim = undefined;
  }

  private takeTo(end: number): string {
    const { text, at } = this;
    for (; this.at < end; this.at++) if (text.charCodeAt(this.at) === 10) this.line++;
    return text.slice(at, end);
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    return pattern.test(this.text) ? this.takeTo(pattern.lastIndex) : '';
  }

  /** Yields what lies before `end`, and passes `closer`. */
  private takeCode(end: number, closer: string): Code {
    const { line } = this;
    if (end < 0) this.document.unclosedAt ??= line;
    const code = { text: end < 0 ? '' : this.takeTo(end), line };
    this.takeTo(end < 0 ? this.text.length : end + closer.length);
    return code;
  }

  private takeUntil(closer: string): Code {
    return this.takeCode(this.text.indexOf(closer, this.at), closer);
  }

  private takeBraces(start: number): Code {
    return this.takeCode(endOfGroup(this.text, start) - 1, '}');
  }
}

export function scanMarkup(text: string, dialect: 'vue' | 'svelte'): Document {
  const scanner = new Scanner(text, dialect);
  scanner.scan();
  return scanner.document;
}
