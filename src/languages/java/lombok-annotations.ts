// Lombok's annotations on a declaration, and their options.
import type { ExprId, Slot } from '../../model/expressions';
import type { ClassMembers } from '../class-members';
import type { Syntax } from '../tree/syntax';
import { annotationsOn } from './annotations';
import type { JavaLowering } from './lowering';
import type { Field } from './members';

export interface LoweredClass {
  node: Syntax;
  members: ClassMembers;
  fields: readonly Field[];
  methods: ReadonlyMap<string, Slot>;
  nested: ReadonlyMap<string, ClassMembers>;
  ownType: ExprId;
}

/** The text of the first of Lombok's annotations on a declaration that has one of these names. */
export function lombok(cx: JavaLowering, node: Syntax, ...names: string[]): string | undefined {
  return annotationsOn(node).find((annotation) => {
    const written = annotation.get('name')!.text;
    const isImportedWhole = !written.includes('.') && cx.scope.wildcards.some((space) => space.startsWith('lombok'));
    const qualified = cx.imported.get(written) ?? (isImportedWhole ? `lombok.${written}` : written);
    return qualified.startsWith('lombok.') && names.includes(qualified.slice(qualified.lastIndexOf('.') + 1));
  })?.text;
}

export function option(annotation: string | undefined, name: string): string | undefined {
  return new RegExp(`\\b${name}\\s*=\\s*"?(\\w*)`).exec(annotation ?? '')?.[1];
}

export function prefixed(prefix: string | undefined, name: string): string {
  return prefix ? prefix + name[0]!.toUpperCase() + name.slice(1) : name;
}
