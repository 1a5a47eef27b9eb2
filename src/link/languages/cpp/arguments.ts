// A function is also looked for in the namespaces of its arguments' classes.
import { spaceOf } from '../../../languages/cpp/keys';
import { unique } from '../../../model/collections';
import type { SourceFile } from '../../source-file';
import { builtInArguments } from '../../types/library';
import { type Property, propertyOfMeaning } from '../../types/members';
import { partsOf } from '../../types/structure';
import type { Type } from '../../types/type';
import type { Types } from '../../types/types';
import { Lookup } from './lookup';

export function namespacesOf(types: Types, given: Type[]): string[] {
  return given
    .flatMap((type) => partsOf(types, builtInArguments(type, 'Array')?.[0] ?? type))
    .flatMap((part) => {
      const slot = part.kind === 'structure' && part.expr.kind === 'class' && part.file.topLevelSlot(part.expr.node);
      return (slot && /^\w+ (.+)::/.exec(slot.name)?.[1]) || [];
    });
}

export function inNamespaces(types: Types, file: SourceFile, namespaces: string[], name: string): Property[] {
  return unique(namespaces)
    .flatMap((namespace) => Lookup.of(types.names).find(file, spaceOf('inside', namespace), name))
    .flatMap((meaning) => (meaning.kind === 'place' ? propertyOfMeaning(types, meaning) : []));
}
