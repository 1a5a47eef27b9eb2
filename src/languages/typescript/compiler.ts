// The only door to the compiler, which is loaded when the first file must be parsed. The bundle holds only those of
// its functions that the source names; so its nodes have no methods, such as `getText`.
import type { ts as Compiler } from 'ts-morph';

type TokenClass = new (kind: number, pos: number, end: number) => object;

/** The functions behind the methods that we do without. The compiler exports them, and its types leave them out. */
interface Internals {
  getLineStarts(source: Compiler.SourceFile): readonly number[];
  getTokenPosOfNode(node: Compiler.Node, source: Compiler.SourceFile): number;
  objectAllocator: Record<`get${'Token' | 'Identifier' | 'PrivateIdentifier'}Constructor`, () => TokenClass>;
}

/** Set by `loadCompiler`. */
export let ts: typeof Compiler & Internals;

let tokensLeft = Infinity;

/** The parser throws a RangeError once it has made more tokens than this. */
export function allowTokens(count: number): void {
  tokensLeft = count;
}

function textOfName(this: Compiler.Identifier): string {
  return ts.idText(this);
}

export function loadCompiler(): void {
  if (ts) return;
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  ({ ts } = require('ts-morph') as { ts: typeof ts });
  class CountedToken extends ts.objectAllocator.getTokenConstructor() {
    constructor(kind: number, pos: number, end: number) {
      super(kind, pos, end);
      if (--tokensLeft < 0) throw new RangeError('too many attempts to parse');
    }
  }
  ts.objectAllocator.getTokenConstructor = () => CountedToken;
  // The class of private names may be that of literals too, whose text is their own.
  class PrivateName extends ts.objectAllocator.getPrivateIdentifierConstructor() {}
  ts.objectAllocator.getPrivateIdentifierConstructor = () => PrivateName;
  for (const { prototype } of [ts.objectAllocator.getIdentifierConstructor(), PrivateName])
    Object.defineProperty(prototype, 'text', { get: textOfName, configurable: true });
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
