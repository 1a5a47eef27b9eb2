// Members that stand outside their type: methods with a receiver, `impl` blocks, parts of a class, and extensions.
import type { ExprId, Slot } from '../../model/expressions';
import { type Declaration, FILE_NODE } from '../../model/facts';
import { languageOf } from '../../model/languages';
import { mark, offerKey } from '../../model/offers';
import { ClassMembers, type Written } from '../class-members';
import type { FactsBuilder } from '../facts-builder';

export interface Addition {
  /** The type that gains the members. */
  target: ExprId;
  /** Its name as it is declared, under which other files look for what is added to it. */
  typeName: string;
  /** The text that decides `target` and the bases. */
  header: string;
  /** Its members are seen only where it is in scope, and the type may be a library's. */
  isExtension?: boolean;
}

export class AddedMembers extends ClassMembers {
  /** With `isNode`, its members belong to the present declaration. Else they are named after the type. */
  constructor(
    builder: FactsBuilder,
    private readonly addition: Addition,
    isNode = false,
  ) {
    super(builder, isNode);
    this.expr.addsTo = addition.target;
    if (!addition.isExtension) builder.mark(this.key, this.id, builder.path + addition.header);
  }

  override declare(name: string, isStatic: boolean, kind: Declaration['kind'], source: Written): Slot {
    if (this.isNode) return super.declare(name, isStatic, kind, source);
    const { builder } = this;
    const { typeName } = this.addition;
    const type = builder.slots.get(typeName);
    const owner = type?.own && type.declares ? type.node : FILE_NODE;
    const node = builder.within(owner, () =>
      builder.declare(owner === FILE_NODE ? `${typeName}.${name}` : name, kind, source.line, source.endLine),
    );
    return Object.assign(this.slot(name, isStatic, source.text), { own: true, node });
  }

  override offer(member: string, text: string): void {
    super.offer(member, text);
    const { builder } = this;
    const { typeName, header, isExtension } = this.addition;
    if (isExtension)
      return builder.mark(mark.extends(languageOf(builder.path)!, member), this.id, builder.path + header + text);
    builder.offers.add(offerKey.mark(this.key), member);
    builder.offerName(`${typeName}.${member}`, text);
  }

  private get key(): string {
    return mark.adds(languageOf(this.builder.path)!, this.addition.typeName);
  }
}
