// The state of a walk over a Python file.
import type { ExprId } from '../../model/expressions';
import type { ClassMembers } from '../class-members';
import { TreeLowering } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';

export interface ClassBody {
  kind: 'class';
  members: ClassMembers;
  /** The names that it has bound so far. */
  names: Set<string>;
}

/** What an assignment to a bare name binds it in. */
export type Body = { kind: 'module' } | ClassBody | { kind: 'function'; source: Syntax; outerNames: Set<string> };

export class PythonLowering extends TreeLowering {
  body: Body = { kind: 'module' };
  /** The method that the present code stands in. */
  method: { members: ClassMembers; self: ExprId; source: Syntax } | undefined;
  /** The file's `TypeVar`s, with their bounds. */
  readonly typeVariables = new Map<string, Syntax | undefined>();
  /** The line of the string that holds the present annotation. */
  quotedLine: number | undefined;
  /** How many `if` and `try` statements are open. */
  branches = 0;
  /** The present code stands under `if TYPE_CHECKING`. */
  isForChecker = false;
  /** The present function has had a `yield`. */
  yields = false;

  inside<Result>(body: Body, lower: () => Result): Result {
    const outer = this.body;
    this.body = body;
    const result = lower();
    this.body = outer;
    return result;
  }

  /** Only the body of a class sees its members by their bare names, and its methods do not. */
  read(name: string): ExprId {
    const { body, builder } = this;
    return body.kind === 'class' && body.names.has(name)
      ? builder.member(this.self(body.members, true), name)
      : this.locals.read(name);
  }

  self({ id }: ClassMembers, isClass: boolean): ExprId {
    return this.builder.shared(`this ${id} ${isClass}`, { kind: 'this', owner: id, static: isClass || undefined });
  }

  /** A call that the language makes by itself, such as that of `__getitem__`. It draws no edge. */
  implicitCall(object: ExprId, method: string, args: ExprId[], line: number): ExprId {
    return this.builder.add({ kind: 'call', callee: this.builder.member(object, method), args, line });
  }
}
