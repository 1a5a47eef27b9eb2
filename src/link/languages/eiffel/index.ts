// The rules of Eiffel.
import { ecfSpecifier, TAKES_ARGUMENTS } from '../../../languages/eiffel/terms';
import type { CallExpr } from '../../../model/expressions';
import type { Meaning, Names } from '../../names';
import type { SourceFile } from '../../source-file';
import { placesOf, propertiesOf, typeOfProperties } from '../../types/members';
import { outOf } from '../../types/structure';
import type { Type } from '../../types/type';
import type { Types } from '../../types/types';
import { type LanguageRules, libraryOf, missing } from '../rules';
import { classNamed, rootClass } from './classes';
import { featureOf, precursorsOf } from './features';
import { LIBRARY_TYPES } from './library-types';
import { baseOf, ecfAt, ecfsAt, isInProject, type PlacedTarget, targetsAt } from './targets';
import { variantsOf } from './variants';

function packageOf({ project }: Names, { ecf, node }: PlacedTarget): Meaning {
  const file = project.file(ecf);
  return { kind: 'place', file, slot: file.slots.get(node)! };
}

/** Only an ECF has imports. */
function module(names: Names, importer: SourceFile, specifier: string): Meaning {
  const { redirection, targets } = ecfAt(names, importer.path);
  const outside = libraryOf(importer, '');
  if (redirection) {
    const [path] = ecfsAt(names, importer.path, redirection);
    return path === undefined ? outside : { kind: 'module', file: names.project.file(path) };
  }
  const [kind, which, name] = ecfSpecifier.read(specifier);
  const target = targets.find((own) => own.name === name);
  if (!target) return outside;
  if (kind === 'root') return rootClass(names, target, which!) ?? outside;
  const library = target.libraries.find(({ path }) => path === which)!;
  const found = kind === 'base' ? baseOf(names, target) : targetsAt(names, importer.path, library, library.name)[0];
  if (found) return packageOf(names, found);
  return kind === 'library' && isInProject(library) ? missing(importer, '') : outside;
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
  variants: variantsOf,
  result,
  // What `~`, `twin`, `print` and a failure call.
  calledByRuntime: /^(is_equal|copy|out|default_rescue)$/,
  libraryTypes: LIBRARY_TYPES,
  hasUniformAccess: true,
};
