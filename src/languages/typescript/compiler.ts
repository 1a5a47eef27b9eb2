// The only door to the compiler, which is large and is loaded when the first file must be parsed.
import type { ts as Compiler } from 'ts-morph';

/** Set by `loadCompiler`. */
export let ts: typeof Compiler;

export function loadCompiler(): void {
  // A copy, because the original serves each member through a getter.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  ts ??= { ...(require('ts-morph') as { ts: typeof Compiler }).ts };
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
