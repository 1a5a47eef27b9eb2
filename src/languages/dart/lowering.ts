// The state of a walk over a Dart file.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { ClassMembers } from '../class-members';
import { TreeLowering } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { KNOWN } from './scope';

export interface Field {
  isStatic: boolean;
  type?: Syntax;
}

/** A class, a mixin, an enum or an extension. */
export interface OpenClass {
  name: string;
  members: ClassMembers;
  self: ExprId;
  /** The class itself, which holds the static members. */
  statics: ExprId;
  /** Whether each of the members that it declares is static. */
  names: Map<string, boolean>;
  fields: Map<string, Field>;
  /** The parameters of its primary constructor that are no fields, for the initializers of fields. */
  primary: Map<string, ExprId>;
}

export class DartLowering extends TreeLowering {
  owner: OpenClass | undefined;
  /** The text of the present member or top-level declaration. */
  piece = '';
  /** What `..` stands for. */
  cascaded = UNKNOWN_EXPR;

  /** Unlike in Java, what a library declares or imports hides what a class inherits. */
  read(name: string): ExprId {
    const { builder, owner } = this;
    if (!owner || this.locals.find(name)) return this.locals.read(name);
    const isStatic = owner.names.get(name);
    if (isStatic) return builder.member(owner.statics, name);
    if (isStatic === false) return this.ofReceiver(builder.member(owner.self, name));
    const outer = builder.name(name);
    return isTypeName(name) ? outer : this.ofReceiver(this.firstOf([outer, builder.member(owner.self, name), outer]));
  }

  /** A name in the table of library types. */
  known(name: string, library = ''): ExprId {
    return this.builder.shared(`${library} ${name}`, { kind: 'import', specifier: KNOWN + library, name });
  }

  knownType(name: string, args?: ExprId[], library?: string): ExprId {
    const target = this.known(name, library);
    return this.builder.shared(`${target}<${args ?? ''}>`, { kind: 'typeName', target, args });
  }

  typed(type: ExprId | undefined, value = UNKNOWN_EXPR): ExprId {
    return this.builder.add({ kind: 'local', type, value });
  }

  typeOf(of: ExprId): ExprId {
    return this.builder.add({ kind: 'typeOf', of });
  }

  /** A call that the code does not spell out. It draws no edge. */
  implicitCall(callee: ExprId, args: ExprId[], line: number): ExprId {
    return this.builder.add({ kind: 'call', callee, args, line });
  }

  /** Lets other files find an expression of the present declaration. */
  mark(key: string, id: ExprId): void {
    this.builder.mark(key, id, this.builder.path + this.piece);
  }
}

/** By the convention that all Dart code keeps. */
export function isTypeName(name: string): boolean {
  return /^[_$]*[A-Z]/.test(name);
}
