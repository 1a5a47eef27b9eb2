// The rules of Java.
import { ANY_SETTER, AS_LABEL, AS_VALUE, OF_AN_ENUM } from '../../../languages/java/names';
import type { CallExpr } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import { placesOf, propertiesOf, type Property, typeOfProperties } from '../../types/members';
import { LIBRARY, type Type, UNKNOWN } from '../../types/type';
import type { Types } from '../../types/types';
import type { LanguageRules } from '../rules';
import { constantOfLibrary, constantsOf } from './labels';
import { LIBRARY_TYPES } from './library-types';
import { amongImports, asValue, hasOpenResult } from './overloads';
import { overrides } from './overriding';
import { qualifiedName, simpleName } from './packages';

const OF_EVERY_OBJECT = /^(toString|equals|hashCode|getClass|clone|finalize|wait|notify|notifyAll|annotationType)$/;
/** Methods of libraries that return an instance of the class that they are given. */
const MAKES_INSTANCE =
  /^(getBean|readValue|convertValue|treeToValue|fromJson|parseObject|(get|post|patch|query)ForObject|readEntity|(get|find)(Declared|Merged)?Annotation|findOne|map|unwrap|getMapper|create|as|getArgument)$/;

/** What these make of a value of the project has only the library's methods. */
const ONLY_INSPECTS = /^(when|given)$/;

/** The class, such as `Order.class`, that a library's method is given. */
function requestedType(types: Types, file: SourceFile, call: CallExpr): Type | undefined {
  const given = call.args.map((id) => types.typeOf(file, id));
  return given.flatMap((type) => (type.kind === 'library' && type.name === 'Class' && type.args) || [])[0];
}

function resultOfLibrary(types: Types, file: SourceFile, call: CallExpr): Type | undefined {
  const callee = file.expr(types.chosen(file, call.callee));
  const name = callee.kind === 'member' || callee.kind === 'name' ? callee.name : '';
  const isInspection = ONLY_INSPECTS.test(name);
  if (!isInspection && !MAKES_INSTANCE.test(name)) return undefined;
  const [declaration] = types.declarationsOf(file, call.callee);
  if (declaration?.type?.kind !== 'library') return undefined;
  return isInspection ? LIBRARY : requestedType(types, file, call);
}

export const java: LanguageRules = {
  module: qualifiedName,
  freeName: simpleName,
  result: (types, file, call) => (hasOpenResult(types, file, call) ? UNKNOWN : resultOfLibrary(types, file, call)),
  // The table of library types leaves out the parameters that carry no types.
  callee: (types, file, call, found) => (placesOf(found).length === 0 ? found : amongImports(types, file, call)),
  overrides,

  member(types, file, receiver, name, found): readonly Property[] {
    if (name.endsWith(AS_VALUE)) return [{ type: asValue(types, receiver, name.slice(0, -AS_VALUE.length)) }];
    if (name.endsWith(AS_LABEL)) return constantsOf(types, receiver, name.slice(0, -AS_LABEL.length));
    if (name === OF_AN_ENUM) return constantOfLibrary(types, receiver);
    const [first] = found;
    if (first?.type?.kind === 'library' && receiver.kind !== 'library') {
      const setter = propertiesOf(types, receiver, ANY_SETTER);
      if (setter[0]?.slot) return [{ type: typeOfProperties(types, setter) }];
    }
    if (!first?.slot) return receiver.kind !== 'unknown' && OF_EVERY_OBJECT.test(name) ? [{ type: LIBRARY }] : found;
    // A private member of another file's class is not inherited, and hides nothing of the classes around.
    return first.file !== file && first.slot.traits?.includes('private') ? [] : found;
  },

  calledByRuntime: /^(toString|equals|hashCode|finalize|(read|write)(Object|Resolve|Replace))$/,
  libraryTypes: LIBRARY_TYPES,
  listType: 'JavaArray',
  hasOverloads: true,
};
