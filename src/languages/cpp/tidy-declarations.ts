// Finds where each declaration begins and ends, and rewrites its macros into what the grammar reads.
import { qualified } from './keys';
import { tidyCode } from './tidy-code';
import { tidyDeclarators } from './tidy-declarators';
import { tidyHead, tidyTemplateParameters } from './tidy-heads';
import type { TokenList } from './token-list';
import { beginsLine, isReserved, looksLikeMacro, TAGS, type Token } from './tokens';

export interface Surroundings {
  namespace: string;
  /** In a namespace without a name. */
  isInternal: boolean;
}

/** The tokens of one declaration. */
export interface Piece {
  from: number;
  to: number;
  isMember: boolean;
  isClass: boolean;
}

const ACCESS = /^(public|protected|private|signals|slots|Q_SIGNALS|Q_SLOTS)$/;

export class DeclarationTidier {
  /** The first token of each declaration outside classes. Namespaces are dropped, so that an error cannot cost one whole. */
  readonly starts = new Map<Token, Surroundings>();
  readonly namespaces = new Set<string>();
  /** For each of those declarations its members at any depth, and last itself. */
  readonly groups: Piece[][] = [];
  private readonly pieces: Piece[] = [];
  private isSignal = false;

  constructor(
    private readonly list: TokenList,
    private readonly isC: boolean,
  ) {}

  namespaceBody(from: number, to: number, around: Surroundings): void {
    const { list } = this;
    for (let at = from; at < to;) {
      this.starts.set(list.tokens[at]!, around);
      at = this.namespace(at, around) ?? this.piece(at, to);
      if (this.pieces.length > 0) this.groups.push(this.pieces.splice(0));
    }
  }

  private namespace(start: number, { namespace, isInternal }: Surroundings): number | undefined {
    const { list } = this;
    const isInline = list.text(start) === 'inline';
    const isExport = list.text(start) === 'export';
    const isLinkage = isExport || (list.text(start) === 'extern' && list.tokens[start + 1]?.kind === 'string');
    if (!isLinkage && list.text(isInline ? start + 1 : start) !== 'namespace') return undefined;
    let at = start + (!isExport && (isLinkage || isInline) ? 2 : 1);
    if (!isLinkage && !isInline && list.text(at) === '{') isInternal = true;
    for (; !isLinkage && list.isWord(at); at += list.text(at + 1) === '::' ? 2 : 1)
      if (!isInline && list.text(at + 1) !== '=')
        this.namespaces.add((namespace = qualified(namespace, list.text(at))));
    if (isLinkage) list.drop(start + 1, at);
    if (list.text(at) !== '{') return undefined;
    const end = list.next(at);
    list.drop(start, at + 1);
    list.drop(end - 1, end);
    this.namespaceBody(at + 1, end - 1, { namespace, isInternal });
    return end;
  }

  private code(from: number, to: number): void {
    const { length } = this.pieces;
    tidyCode(this.list, from, to, this.isC, (at) => this.classAt(at));
    // A class in a function is part of that function.
    this.pieces.length = length;
  }

  private piece(from: number, limit: number, owner?: string): number {
    const { length } = this.pieces;
    const to = this.declaration(from, limit, owner);
    this.pieces.push({ from, to, isMember: owner !== undefined, isClass: this.pieces.length > length });
    return to;
  }

  /** Yields the end of the body, if a class or an enum is defined here. */
  private classAt(start: number): number | undefined {
    const { list } = this;
    const isEnum = list.text(start) === 'enum';
    const first = TAGS.has(list.text(start + 1)) ? start + 2 : start + 1;
    let [name, at] = [first, first];
    while (list.isWord(at) || list.text(at) === '::') {
      const text = list.text(at);
      const isMacro = at === name || looksLikeMacro(list.text(name));
      if (text !== 'final' && text !== '::' && list.text(at - 1) !== '::') name = isMacro ? at : name;
      at = looksLikeMacro(text) && list.isWord(list.pastCall(at)) ? list.pastCall(at) : list.pastAngles(at + 1);
    }
    const owner = list.text(list.text(at - 1) === 'final' ? at - 2 : at - 1);
    const colon = at;
    if (list.text(at) === ':') while (!/^([{;})=]|)$/.test(list.text(at))) at = list.next(at);
    const isUnreadable = list.text(colon + 1) === 'decltype' || (isEnum && colon === first);
    if (isUnreadable && list.text(at) === '{') list.drop(colon, at);
    if (list.text(at) !== '{') return undefined;
    list.drop(first, name);
    const end = list.next(at) - 1;
    if (isEnum) this.enumerators(at);
    else
      for (at++; at < end;)
        at = this.piece(at, end, list.isWord(name + 1) || list.text(name + 1) === '<' ? list.text(name) : owner);
    this.isSignal = false;
    return end + 1;
  }

  private enumerators(opener: number): void {
    const { list } = this;
    for (const [from, to] of list.items(opener)) {
      let at = from;
      // A macro that lists enumerators.
      while (at < to && list.text(at + 1) === '(') at = list.pastCall(at);
      list.drop(from, at === to && list.text(to) === ',' ? to + 1 : at);
      for (at++; at < to && list.isWord(at); at = list.pastCall(at)) list.tokens[at]!.prefix += ',';
    }
  }

  /** A macro that stands for declarations becomes an expression, and one before a body keeps only plain arguments. */
  private macroUse(at: number, owner: string | undefined): number | undefined {
    const { list } = this;
    const name = list.text(at);
    if (!list.isWord(at) || isReserved(name) || name === owner) return undefined;
    let end = list.pastCall(at);
    const isCall = end > at + 1;
    // `BENCHMARK(run)->Range(1, 8);`
    while (isCall && /^(->|\.)$/.test(list.text(end)) && list.text(end + 2) === '(') end = list.pastCall(end + 1);
    const following = list.text(end);
    if (isCall && following === '{') {
      for (const [from, to] of list.items(at + 1).filter(([from, to]) => from < to)) {
        const text = list.tokens.slice(from, to).map((token) => token.text);
        const word = text.join('_').replace(/\W+/g, '_').replace(/^_|_$/g, '');
        list.drop(from, to);
        list.tokens[from]!.prefix += /^[A-Za-z_]/.test(word) && !isReserved(word) ? word : `_${word}`;
      }
      this.code(end, list.next(end));
      return list.next(end);
    }
    const isName =
      list.isWord(end) && !isReserved(following) && !looksLikeMacro(following) && ![owner, name].includes(following);
    const isType = following === '*' || (isName && /^[(;=[,]$/.test(list.text(end + 1)));
    const next = list.tokens[end];
    const endsLine = !next || /^(}|namespace)$/.test(following) || (beginsLine(next) && !isType);
    if (!(isCall || looksLikeMacro(name)) || (following !== ';' && !endsLine)) return undefined;
    if (name.startsWith('MOCK_') || name === 'Q_PROPERTY') list.drop(at + 1, end);
    else this.code(at, end);
    list.tokens[end - 1]!.suffix = '';
    return list.wrap(at, end, 'static_assert(', ');');
  }

  /** Yields its end. */
  private declaration(start: number, to: number, owner?: string): number {
    const { list } = this;
    let at = start;
    while (owner !== undefined && ACCESS.test(list.text(at))) at++;
    if (
      owner !== undefined &&
      looksLikeMacro(list.text(at)) &&
      list.text(at + 1) === ':' &&
      beginsLine(list.tokens[at + 2]!)
    )
      at++;
    if (at > start && list.text(at) === ':') this.isSignal = /signals/i.test(list.text(at - 1));
    if (list.text(at) === (at > start ? ':' : ';')) return (list.drop(start, at + 1), at + 1);
    const end = this.macroUse(start, owner);
    if (end !== undefined) return end;
    for (at = start; looksLikeMacro(list.text(at));) at = list.pastCall(at);
    if (list.text(at) === 'template') list.drop(start, at);
    else at = start;
    while (list.text(at) === 'template') at = tidyTemplateParameters(list, at + 1);
    let tag = at;
    while (list.isWord(tag) && !TAGS.has(list.text(tag))) tag++;
    const pastClass = list.isWord(tag) ? this.classAt(tag) : undefined;
    if (pastClass !== undefined) {
      for (; at < tag; at++) if (!isReserved(list.text(at))) list.drop(at, at + 1);
      at = pastClass;
      if (looksLikeMacro(list.text(at)) && list.isWord(at + 1)) list.drop(at, ++at);
    } else if (list.text(tag - 1) === 'extern' || list.text(at) !== 'using') at = tidyHead(list, at, to, owner);
    const last = tidyDeclarators(list, at, to, this.isC, (from, until) => this.code(from, until));
    // The grammar takes `Job::~Job() = default;` for an assignment, and cannot read `using Bases::operator()...;`.
    if (owner === undefined && list.text(last - 2) === 'default') {
      list.drop(last - 3, last);
      list.tokens[last - 1]!.prefix += '{}';
    } else if (list.text(last - 2) === '...') list.drop(last - 2, last - 1);
    // A signal of Qt has no body, so it is read as a pure method.
    if (this.isSignal && list.text(last - 2) === ')' && list.text(last - 1) === ';')
      list.tokens[last - 1]!.prefix += '=0';
    // An explicit instantiation declares nothing.
    const keyword = list.text(start) === 'extern' ? start + 1 : start;
    if (list.text(keyword) === 'template' && list.text(keyword + 1) !== '<') list.drop(start, last);
    return Math.max(last, start + 1);
  }
}
