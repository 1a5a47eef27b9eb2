// The state of a walk over a Java file, and what its names mean.
import type { ExprId } from '../../model/expressions';
import type { ClassMembers } from '../class-members';
import { type Receiver, TreeLowering } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { isCapitalised, type JavaScope, variable } from './names';

/** A class that the present code stands in. */
export interface OpenClass {
  name: string;
  members: ClassMembers;
  self: ExprId;
  outer?: OpenClass;
}

export class JavaLowering extends TreeLowering {
  readonly scope: JavaScope = { space: '', wildcards: [] };
  /** The qualified names of the types and members that are imported by name. */
  readonly imported = new Map<string, string>();
  /** The text of the imports that decide how bare names are lowered. */
  decisiveImports = '';
  usesLombok = false;
  open: OpenClass | undefined;
  /** Of the switch being lowered: what it tests, and the values that it yields. */
  switched: { subject: ExprId; results: ExprId[] } | undefined;

  qualified(specifier: string): ExprId {
    return this.builder.shared(`import ${specifier}`, { kind: 'import', specifier });
  }

  simpleType(name: string): ExprId {
    return this.locals.findType(name) ?? this.nameOrMember(name);
  }

  /** What `Outer.Inner` or `some.pkg.Outer.Inner` names. */
  typeNamed(parts: readonly string[]): ExprId {
    const isQualified = parts.length > 1 && !isCapitalised(parts[0]!);
    const length = isQualified ? parts.findIndex(isCapitalised) + 1 || parts.length : 1;
    const head = isQualified ? this.qualified(parts.slice(0, length).join('.')) : this.simpleType(parts[0]!);
    return parts.slice(length).reduce((object, name) => this.builder.member(object, name), head);
  }

  /** Whether a name is certain to be a variable, whatever other files declare. */
  isVariable(name: string): boolean {
    const key = variable(name);
    for (let receiver: Receiver | undefined = this.receiver; receiver; receiver = receiver.outer)
      if (receiver.members.has(key) && this.builder.expr(receiver.self).kind === 'this') return true;
    return this.locals.find(key) !== undefined;
  }

  /** A value of which only the type is known. */
  ofType(type: ExprId | undefined): ExprId {
    return this.builder.add({ kind: 'local', type });
  }

  /** A type of the runtime, which the table of library types knows. */
  runtimeType(name: string, args?: ExprId[]): ExprId {
    return this.builder.add({ kind: 'typeName', target: this.qualified(`java.lang.${name}`), args });
  }

  inBlock(nodes: readonly Syntax[]): void {
    this.locals.inBlock(() => this.each(nodes));
  }
}

export function hasModifier(node: Syntax, word: string): boolean {
  return node.find('modifiers')?.has(word) ?? false;
}

/** The parts of a dotted name. */
export function partsOfName(node: Syntax): string[] {
  return node.children.length === 0 ? [node.text] : node.children.flatMap(partsOfName);
}
