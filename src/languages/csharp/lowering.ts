// The state of a walk over a C# file, and what a bare name means in it.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { ClassMembers } from '../class-members';
import { type Receiver, TreeLowering } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { type FileScope, ONLY_TYPE, withArity } from './scope';

/** A type declaration that the present code stands in. */
export interface OpenType extends Receiver {
  slots: ClassMembers;
  /** Its full name. */
  path: string;
  /** What names it from anywhere. Of a partial type, that is its main part. */
  target: ExprId;
  /** All the text, beyond a member's own, that decides what the member means. */
  header: string;
  isInterface: boolean;
  nestedTypes: ReadonlySet<string>;
  /** Members that are named after their type, as in `Color Color`. */
  namedAsType: ReadonlySet<string>;
  /** Offers text to those who use the type itself. */
  offer(text: string): void;
  outer?: OpenType;
}

/** Of an identifier or a generic name. */
export function nameOf(node: Syntax): string {
  const { text } = node.type === 'generic_name' ? node.children[0]! : node;
  return text.startsWith('@') ? text.slice(1) : text;
}

export function typeArgumentsOf(node: Syntax): readonly Syntax[] {
  return node.find('type_argument_list')?.children ?? [];
}

export function typeKeyOf(node: Syntax): string {
  const list = node.find('type_argument_list');
  // The brackets are empty in `typeof(Pair<,>)`.
  return withArity(nameOf(node), list ? list.children.length || list.text.split(',').length : 0);
}

export function modifiersOf(node: Syntax): string[] {
  return node.children.filter(({ type }) => type === 'modifier').map(({ text }) => text);
}

export class CSharpLowering extends TreeLowering {
  declare receiver: OpenType | undefined;
  readonly scope: FileScope = { blocks: [{ namespace: '', usings: [] }], globalUsings: [] };
  /** The index of the present one in `scope`. */
  block = 0;
  /** Aliases of a tuple, an array or a type with arguments, which no name can stand for. */
  readonly writtenAliases = new Map<string, Syntax>();

  get namespace(): string {
    return this.scope.blocks[this.block]!.namespace;
  }

  /** A type or a namespace, as the present namespace and its `using`s give it. */
  inBlockScope(key: string): ExprId {
    return this.builder.name(`${this.block}:${key}`);
  }

  /** A type or a namespace by its full name. */
  inRoot(path: string): ExprId {
    return this.builder.name(`:${path}`);
  }

  /** A bare name where only a type or a namespace can stand. */
  typeNamed(key: string): ExprId {
    const parameter = this.locals.findType(key);
    if (parameter !== undefined) return parameter;
    const options: ExprId[] = [];
    for (let type = this.receiver; type; type = type.outer) {
      if (type.nestedTypes.has(key)) return this.firstOf([...options, this.builder.member(type.self, key)]);
      if (type.isOpen) options.push(this.builder.member(type.self, key + ONLY_TYPE));
    }
    return this.firstOf([...options, this.inBlockScope(key)]);
  }

  /** An expression where a type can stand too, as in a pattern or in `nameof`. */
  valueOrTypeAt(node: Syntax): ExprId {
    if (node.type !== 'identifier') return this.reference(node);
    const name = nameOf(node);
    const value = this.nameOrMember(name);
    return this.locals.find(name) || this.locals.findType(name) ? value : this.firstOf([value, this.typeNamed(name)]);
  }

  /** `qualifier.name`. A static member of a type outranks what a member of the type's name has. */
  memberOfName(qualifier: string, name: string): ExprId {
    const { builder, locals } = this;
    const parameter = locals.find(qualifier) ? undefined : locals.findType(qualifier);
    if (parameter !== undefined) return builder.member(this.typed(parameter), name);
    const value = this.nameOrMember(qualifier);
    if (locals.find(qualifier)) return builder.member(value, name);
    let mayBeMember = false;
    for (let type = this.receiver; type; type = type.outer) {
      if (type.members.has(qualifier) && !type.namedAsType.has(qualifier)) return builder.member(value, name);
      mayBeMember ||= type.isOpen || type.members.has(qualifier);
    }
    const type = this.inBlockScope(qualifier);
    return mayBeMember
      ? this.firstOf([builder.member(type, name), builder.member(value, name)])
      : builder.member(this.firstOf([value, type]), name);
  }

  typed(type: ExprId | undefined, value = UNKNOWN_EXPR): ExprId {
    return this.builder.add({ kind: 'local', type, value });
  }

  typeOf(of: ExprId): ExprId {
    return this.builder.add({ kind: 'typeOf', of });
  }

  /** A generic type of the runtime that the code does not spell. */
  runtimeType(name: string, ...args: ExprId[]): ExprId {
    const { builder } = this;
    const target = builder.shared(name, { kind: 'import', specifier: '', name: withArity(name, args.length) });
    return builder.shared(`${target}<${args}>`, { kind: 'typeName', target, args });
  }
}
