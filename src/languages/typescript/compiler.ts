// The only door to the compiler, which is large and is loaded when the first file must be parsed.
import type { ts as Compiler } from 'ts-morph';

/** Set by `loadCompiler`. */
export let ts: typeof Compiler;

type TokenClass = new (kind: number, pos: number, end: number) => object;

let tokensLeft = Infinity;

/** The parser throws a RangeError once it has made more tokens than this. */
export function allowTokens(count: number): void {
  tokensLeft = count;
}

export function loadCompiler(): void {
  if (ts) return;
  // A copy, because the original serves each member through a getter.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  ts = { ...(require('ts-morph') as { ts: typeof Compiler }).ts };
  const { objectAllocator } = ts as unknown as { objectAllocator: { getTokenConstructor(): TokenClass } };
  class CountedToken extends objectAllocator.getTokenConstructor() {
    constructor(kind: number, pos: number, end: number) {
      super(kind, pos, end);
      if (--tokensLeft < 0) throw new RangeError('too many attempts to parse');
    }
  }
  objectAllocator.getTokenConstructor = () => CountedToken;
}

type KindName = keyof typeof Compiler.SyntaxKind;

/** A table of handlers by the name of a syntax kind, which is looked up by number once the compiler is there. */
export function byKind<Handler>(
  handlers: Partial<Record<KindName, Handler>>,
): (node: Compiler.Node) => Handler | undefined {
  let table: (Handler | undefined)[] | undefined;
  return (node) => {
    if (!table) {
      table = Array.from({ length: ts.SyntaxKind.Count });
      for (const [name, handler] of Object.entries(handlers)) table[ts.SyntaxKind[name as KindName]] = handler;
    }
    return table[node.kind];
  };
}
