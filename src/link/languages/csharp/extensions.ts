// Whether a call reaches an extension method of the project or its namesake in a library.
import type { CallExpr, ClassExpr, ExprId, ExprOf, FunctionExpr, Slot } from '../../../model/expressions';
import { mark } from '../../../model/offers';
import type { SourceFile } from '../../source-file';
import type { Addition } from '../../types/additions';
import { inOwnTerms } from '../../types/by-rules';
import { accepts, argumentsFor } from '../../types/calls';
import { isLibraryTable } from '../../types/library';
import { placesOf, propertiesOf, type Property, typeOfProperties } from '../../types/members';
import { parameterTypeOf, signaturesOf } from '../../types/signatures';
import { partsOf } from '../../types/structure';
import { type Type, UNKNOWN } from '../../types/type';
import type { Types } from '../../types/types';
import { scopesOf } from './scopes';
import { has } from './traits';

const IN_DOUBT: readonly Property[] = [{ type: UNKNOWN }];
/** The members of these in the table are extensions themselves, and a project's own outranks them. */
const OF_LIBRARY_EXTENSIONS =
  /^(Operators|IServiceCollection|I(HttpClient|Configuration)Builder|IEndpointConventionBuilder|IRuleBuilder)\b|\.GetValueOrDefault$/;
const OF_STRING = /^(Contains|StartsWith|EndsWith|Equals|IndexOf|Replace|Split|Substring|Trim(Start|End)?|ToString)$/;
const LIKE_A_TYPE = /^(\d*:)?([A-Z]|(string|char|bool|byte|int|long|float|double|decimal|object)$)/;
const TAKES_PRIMITIVES = /(Object|Span\$1|PathString|StringValues|Int\d+|Single|Double|Decimal|Boolean|Char)$/;

/** Functions, primitives and the named types of libraries do not stand for each other. */
function sortOf(types: Types, given: Type): string | undefined {
  const [type] = partsOf(types, given);
  if (type?.kind === 'function' || type?.kind === 'primitive') return type.kind;
  return type?.kind === 'library' && type.name && !TAKES_PRIMITIVES.test(type.name) ? 'named' : undefined;
}

function takesArguments(types: Types, file: SourceFile, call: CallExpr, extension: Property): boolean {
  return signaturesOf(types, typeOfProperties(types, [extension])).some(
    (signature) =>
      accepts(types, signature, file, call) &&
      argumentsFor(signature, file, call).every((id, index) => {
        const argument = file.expr(id);
        const parameter = parameterTypeOf(types, signature, index);
        const [taken] = argument.kind === 'function' ? signaturesOf(types, parameter) : [];
        if (taken) return taken.expr.parameters.length === (argument as FunctionExpr).parameters.length;
        const [given, wanted] = [sortOf(types, types.typeOf(file, id)), sortOf(types, parameter)];
        // A library's delegate has only a name here.
        const isOpen = given === 'function' ? wanted === 'named' : given === 'named' && wanted === 'function';
        return !given || !wanted || given === wanted || isOpen;
      }),
  );
}

/** As in `string.Join`, which calls no extension. A bare name may also be a member of a library's base class. */
function namesLibraryType(types: Types, file: SourceFile, id: ExprId): boolean {
  const expr = file.expr(id);
  if (expr.kind === 'name') return LIKE_A_TYPE.test(expr.name) && placesOf(types.declarationsOf(file, id)).length === 0;
  const isNoValue = (option: ExprId): boolean =>
    file.expr(option).kind === 'member'
      ? types.declarationsOf(file, option).length === 0
      : namesLibraryType(types, file, option);
  return expr.kind === 'firstOf' && expr.options.every(isNoValue);
}

/** Whether any extension in scope takes the arguments, whatever it extends. */
function mayBeExtension(types: Types, file: SourceFile, call: CallExpr, name: string): boolean {
  return types.names.marked(mark.extends('csharp', name)).some(({ file: home, id }) => {
    const expr = home.expr(id) as ClassExpr;
    const extension = { file: home, slot: expr.members[0]!, bindings: undefined };
    const signatures = signaturesOf(types, typeOfProperties(types, [extension]));
    const mayTake = signatures.length === 0 || signatures.some((signature) => accepts(types, signature, file, call));
    return mayTake && seesExtension(types, file, { file: home, expr });
  });
}

export function seesExtension({ names }: Types, file: SourceFile, extension: Addition): boolean {
  const scopes = scopesOf(names);
  const [slot] = extension.expr.members as [Slot];
  const isShared = has(slot, 'public') || has(slot, 'internal');
  const isInReach = scopes.projects.sees(scopes.projects.of(file.path), extension.file.path);
  return (isShared ? isInReach : extension.file === file) && scopes.opens(file, slot.traits![0]!);
}

export function callee(
  types: Types,
  file: SourceFile,
  call: CallExpr,
  found: readonly Property[],
): readonly Property[] | undefined {
  const [first] = found;
  const isListed = first?.slot && isLibraryTable(first.file);
  const mayGiveWay = isListed
    ? OF_LIBRARY_EXTENSIONS.test(first.file.facts.declarations[first.slot.node]!.name)
    : first?.slot
      ? has(first.slot, 'extension')
      : first?.type.kind === 'unknown';
  if (!mayGiveWay) return undefined;
  const { object, name } = file.expr(types.chosen(file, call.callee)) as ExprOf<'member'>;
  const receiver = inOwnTerms(types, file, types.typeOf(file, object));
  const isOfType = namesLibraryType(types, file, object) && !(first?.slot && has(first.slot, 'static'));
  if (isOfType || !mayBeExtension(types, file, call, name))
    return isListed ? undefined : propertiesOf(types, receiver, name);
  if (!first?.slot) return undefined;
  const offered = types.additions.extensions(file, receiver, name).filter(({ slot }) => slot);
  const fitting = offered.filter((extension) => takesArguments(types, file, call, extension));
  if (fitting.length === 0) return isListed || offered.length === 0 ? undefined : IN_DOUBT;
  const [type] = partsOf(types, receiver);
  if (type?.kind !== 'primitive') return fitting.slice(0, 1);
  // A string's own method goes first, and `int`, `char` and `bool` are not told apart.
  const mayBeOwn = OF_STRING.test(name) && !call.args.some((id) => types.typeOf(file, id).kind === 'structure');
  const classes = new Set(fitting.map(({ slot }) => slot!.traits![0]));
  return mayBeOwn || (type.name === 'other' && classes.size > 1) ? IN_DOUBT : fitting.slice(0, 1);
}
