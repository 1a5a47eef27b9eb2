// The rules of Eiffel.
import { type EcfSpecifier, TAKES_ARGUMENTS } from '../../../languages/eiffel/terms';
import type { CallExpr } from '../../../model/expressions';
import type { Meaning, Names } from '../../names';
import type { SourceFile } from '../../source-file';
import { placesOf, propertiesOf, typeOfProperties } from '../../types/members';
import { outOf } from '../../types/structure';
import type { Type } from '../../types/type';
import type { Types } from '../../types/types';
import { type LanguageRules, libraryOf } from '../rules';
import { classIn, classNamed } from './classes';
import { featureOf, precursorsOf } from './features';
import { LIBRARY_TYPES } from './library-types';
import { baseOf, ecfAt, ecfsAt, type PlacedTarget, targetsAt } from './targets';

function packageOf({ project }: Names, { ecf, node }: PlacedTarget): Meaning {
  const file = project.file(ecf);
  return { kind: 'place', file, slot: file.slots.get(node)! };
}

/** Only an ECF has imports. */
function module(names: Names, importer: SourceFile, specifier: string): Meaning {
  const [kind, name, which] = JSON.parse(specifier) as EcfSpecifier;
  const { redirection, targets } = ecfAt(names, importer.path);
  const outside = libraryOf(importer, '');
  if (redirection) {
    const [path] = ecfsAt(names, importer.path, redirection);
    return path === undefined ? outside : { kind: 'module', file: names.project.file(path) };
  }
  const target = targets.find((own) => own.name === name)!;
  if (kind === 'root') return classIn(names, importer, target, String(which)) ?? outside;
  const library = target.libraries[Number(which)]!;
  const found = kind === 'base' ? baseOf(names, target) : targetsAt(names, importer.path, library, library.name)[0];
  return found ? packageOf(names, found) : outside;
}

/** A feature's slot has the type of its result. Arguments that it does not take go to that result's `()`. */
function result(types: Types, file: SourceFile, { callee, args }: CallExpr): Type {
  const features = types.declarationsOf(file, callee);
  const type = typeOfProperties(types, features);
  if (type.kind === 'library' && !features[0]?.slot && type.name === undefined) return outOf(types, type);
  const [feature] = args.length > 0 ? placesOf(features) : [];
  const isPassedOn = feature && !feature.slot.traits?.includes(TAKES_ARGUMENTS);
  return isPassedOn ? typeOfProperties(types, propertiesOf(types, type, '()')) : type;
}

export const eiffel: LanguageRules = {
  module,
  freeName: classNamed,
  memberOfClass: featureOf,
  overridden: precursorsOf,
  result,
  libraryTypes: LIBRARY_TYPES,
  hasUniformAccess: true,
};
