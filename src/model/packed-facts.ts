// A file's facts as bytes, and read back part by part.
import type { CallExpr, Expr, ExprId, FunctionExpr } from './expressions';
import type { Facts } from './facts';
import { PackedList, packList, Vocabulary } from './packed-list';

// A word that is missing here costs a few bytes in each file.
const WORDS = new Vocabulary(
  `kind name value node call member object args callee line members literal local read function import specifier
  parameter index parameters returns expr sites type siteCount typeName target of when forwards own alias owner endLine
  form element expected array items not await logical operator left right && || ?? conditional test then otherwise
  template parts equals argumentOf indexed key span async renders isNested isEager transparent origin states this
  primitive string other unknown shape class property method variable interface enum returnType union arrayOf fill
  bindsNames typeOnly declares optional fallback rest spread item itemOf returnOf typeArguments typeParameters
  typeParameter new tag pattern source flags sum kindOf promise super static getter assigned attached overloads
  decorators base baseArguments implements initializer baseCall extends signatures constructs indexType asserts required
  constraint intersection tuple keyOf typeOf instanceOf mapped keys conditionalType check inferred guarded inherit markup
  ... children default firstOf options bases addsTo named`
    .split(/\s+/)
    // V8 keeps one copy of each key, and compares such copies by address.
    .map((word) => Object.keys({ [word]: true })[0]!),
);

/** They follow the expressions, in this order. */
const enum Part {
  Declarations,
  Slots,
  Exports,
  Stars,
  Imports,
  Sites,
  Marks,
  Forwarders,
  Config,
  Count,
}

type Numbered = { id?: ExprId };

export function packFacts(facts: Facts): Uint8Array {
  const { exprs, declarations, slots, exports, stars, imports, sites, marks, forwarders, config } = facts;
  const parts = [declarations, slots, exports, stars, imports, sites, marks, forwarders, JSON.stringify(config)];
  return packList((exprs as unknown[]).concat(parts), WORDS);
}

/** Each expression and each part is decoded when it is first asked for, and is the same object from then on. */
export class PackedFacts implements Omit<Facts, 'exprs'> {
  readonly exprCount: number;
  private readonly list: PackedList;
  private readonly decoded: unknown[];

  constructor(bytes: Uint8Array) {
    this.list = new PackedList(bytes, WORDS);
    this.exprCount = this.list.length - Part.Count;
    this.decoded = new Array(this.list.length);
  }

  expr(id: ExprId): Expr {
    return (this.decoded[id] ?? this.decode(id)) as Expr;
  }

  idOf(expr: CallExpr | FunctionExpr): ExprId {
    return (expr as Numbered).id!;
  }

  get declarations(): Facts['declarations'] {
    return this.part(Part.Declarations);
  }

  get slots(): Facts['slots'] {
    return this.part(Part.Slots);
  }

  get exports(): Facts['exports'] {
    return this.part(Part.Exports);
  }

  get stars(): Facts['stars'] {
    return this.part(Part.Stars);
  }

  get imports(): Facts['imports'] {
    return this.part(Part.Imports);
  }

  /** Decoded anew each time: they are many, and only the linking of this file needs them. */
  get sites(): Facts['sites'] {
    return this.list.at(this.exprCount + Part.Sites) as Facts['sites'];
  }

  get marks(): Facts['marks'] {
    return this.part(Part.Marks);
  }

  get forwarders(): Facts['forwarders'] {
    return this.part(Part.Forwarders);
  }

  get config(): unknown {
    return JSON.parse(this.part<string | null>(Part.Config) ?? 'null');
  }

  private decode(id: ExprId): Expr {
    const expr = this.list.at(id) as Expr & Numbered;
    if (expr.kind === 'call' || expr.kind === 'function') expr.id = id;
    return (this.decoded[id] = expr);
  }

  private part<Content>(part: Part): Content {
    const index = this.exprCount + part;
    return (this.decoded[index] ??= this.list.at(index)) as Content;
  }
}
