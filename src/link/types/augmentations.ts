// Members that the project adds to the types of the runtime or of a library.
import type { ExprId } from '../../model/expressions';
import { GLOBAL } from '../names';
import { slotsNamed, type SourceFile } from '../source-file';
import type { Property } from './members';
import type { Type } from './type';
import type { Types } from './types';

/** The nearest declaration of such a member. Which of a library's types has it is not known, so any may. */
export function addedMember(types: Types, from: SourceFile, receiver: Type, name: string): Property[] | undefined {
  if (receiver.kind !== 'library') return undefined;
  let shapes: readonly { file: SourceFile; id: ExprId }[] = [];
  if (receiver.module !== GLOBAL) shapes = types.names.augmentationsOf(receiver.module);
  else if (/^([wW]indow|globalThis)$/.test(receiver.name ?? '')) {
    shapes = types.names
      .globalsNamed('Window', from)
      .flatMap(({ file, slot }) => (slot.declares ?? []).map((id) => ({ file, id })));
  }
  for (const { file, id } of shapes) {
    const expr = file.expr(id);
    const [slot] = expr.kind === 'shape' ? slotsNamed(expr.members, name) : [];
    if (slot) return [{ file, slot, bindings: undefined }];
  }
  return undefined;
}
