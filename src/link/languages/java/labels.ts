// What a bare name after `case` can be.
import { modelOf } from '../../types/library';
import { propertiesOf, type Property, typeOfProperties } from '../../types/members';
import { partsOf } from '../../types/structure';
import type { Type } from '../../types/type';
import type { Types } from '../../types/types';

const WRAPPERS = /^(Integer|Character|Short|Byte|Long|Sum)$/;

export function constantsOf(types: Types, receiver: Type, name: string): Property[] {
  return propertiesOf(types, receiver, name).filter((property) =>
    partsOf(types, typeOfProperties(types, [property])).some(({ kind }) => kind === 'primitive'),
  );
}

/** A declaration of the table stands for the constant, so that the search ends without an edge. */
export function constantOfLibrary(types: Types, subject: Type): Property[] {
  const isEnum = subject.kind === 'library' && subject.name !== undefined && !WRAPPERS.test(subject.name);
  return isEnum ? [{ ...modelOf({ module: 'java:', name: 'Enum' }, types.names.rules)!, bindings: undefined }] : [];
}
