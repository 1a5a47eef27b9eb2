// The state of reading one class: where in its text, and which names are local there.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import { ClassMembers } from '../class-members';
import type { FactsBuilder } from '../facts-builder';
import type { Iteration } from './iterations';
import { type Tokens, Unexpected } from './tokens';

export class EiffelLowering {
  readonly members: ClassMembers;
  readonly current: ExprId;
  readonly formalGenerics = new Map<string, ExprId>();
  /** No local may bear a feature's name, so one that is out of scope hides nothing, and the latest of a name holds. */
  locals = new Map<string, ExprId>();
  readonly iterations = new Map<string, Iteration>();
  /** The name of the feature that is being read. */
  feature = '';

  /** The class is the builder's present declaration. */
  constructor(
    readonly builder: FactsBuilder,
    readonly tokens: Tokens,
    readonly className: string,
  ) {
    this.members = new ClassMembers(builder, true);
    this.current = builder.add({ kind: 'this', owner: this.members.id });
  }

  /** A class as a type. It makes no site. */
  classType(name: string, args: ExprId[] = []): ExprId {
    const target = this.builder.name(name);
    return this.builder.shared(`${name}[${args}]`, { kind: 'typeName', target, args });
  }

  typeOf(value: ExprId): ExprId {
    return this.builder.shared(`like ${value}`, { kind: 'typeOf', of: value });
  }

  valueOf(type: ExprId): ExprId {
    return type === UNKNOWN_EXPR ? type : this.builder.shared(`a ${type}`, { kind: 'local', type });
  }

  instanceOf(className: string, args?: ExprId[]): ExprId {
    return this.valueOf(this.classType(className, args));
  }

  /** What a feature yields, with no site. */
  resultOf(callee: ExprId, line: number, args: ExprId[] = []): ExprId {
    return this.builder.add({ kind: 'call', callee, args, line });
  }

  call(callee: ExprId, line: number, args?: ExprId[]): ExprId {
    const call = this.resultOf(callee, line, args);
    this.builder.site('call', call, line);
    return call;
  }

  callOn(target: ExprId, name: string, line: number, args?: ExprId[]): ExprId {
    return this.call(this.builder.member(target, name), line, args);
  }

  /** After a syntax error, notes it, goes back to the second token and runs `recover` to find where to go on. */
  attempt(read: () => void, recover: () => void): void {
    const { tokens, builder } = this;
    const { position } = tokens;
    const { owner, facts } = builder;
    try {
      read();
    } catch (error) {
      if (!(error instanceof Unexpected)) throw error;
      builder.problem('syntax error', error.token.line);
      builder.owner = owner;
      this.iterations.clear();
      tokens.position = position;
      if (tokens.next.kind !== 'end') tokens.take();
      recover();
      // A lost `end` lets a declaration run on into the next.
      while (tokens.next.kind !== 'end' && (facts.sites.at(-1)?.[2] ?? 0) >= tokens.next.line) facts.sites.pop();
    }
  }
}
