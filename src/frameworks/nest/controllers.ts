// A controller's handlers, its inherited ones too.
import type { SourceFile } from '../../link/source-file';
import { valuesOfType } from '../../link/values/typed-values';
import type { ClassValue, Lazy, LibraryCall } from '../../link/values/value';
import type { Values } from '../../link/values/values';
import type { FunctionExpr, ParameterExpr, Slot } from '../../model/expressions';
import type { Source } from '../../model/graph';
import type { Target } from '../claims';
import { classChain } from '../classes';
import { argument, decoratorsOf, named, type Output, packageApp, pathsOf } from '../framework';
import { joinPaths } from '../paths';
import { NEUTRAL } from './claims';
import { COMMON, enhancersOf } from './enhancers';

const METHOD_DECORATORS =
  /^(Get|Post|Put|Patch|Delete|Options|Head|Search|Propfind|Proppatch|Mkcol|Copy|Move|Lock|Unlock|All|Sse)$/;
const SERVED_AS: Record<string, string> = { All: 'ROUTE', Sse: 'GET' };
const ENHANCER_DECORATORS = /^Use(Guards|Interceptors|Pipes|Filters)$/;

export function versionsOf(values: Values, versions: Lazy | undefined): string[] {
  return values
    .flatten(versions)
    .flatMap((option) =>
      option.value.kind === 'library' && option.value.name === 'VERSION_NEUTRAL' ? NEUTRAL : values.strings([option]),
    );
}

/** A decorator without a path adds no segment. */
function decoratedPaths(out: Output, given: Lazy | undefined): string[] | undefined {
  const paths = pathsOf(out, given);
  return paths?.length === 0 ? [''] : paths;
}

/** What Nest runs on a handler's parameters: their pipes, and the validators on the fields of their classes. */
function inputsOf(out: Output, file: SourceFile, handler: Slot, source: Source): Target[] {
  const { linker } = out;
  const { values, types, names } = linker;
  const parameters = handler.value === undefined ? [] : ((file.expr(handler.value) as FunctionExpr).parameters ?? []);
  return parameters.flatMap((id) => {
    const { decorators, type } = file.expr(id) as ParameterExpr;
    const calls = named(decoratorsOf(linker, file, decorators), COMMON, /./);
    const [dto] =
      (calls.length > 0 && type !== undefined && valuesOfType(types, types.annotations.evaluate(file, type))) || [];
    const classes = dto?.value.kind === 'instance' ? classChain(values, { ...dto.value, kind: 'class' }) : [];
    const fields = classes.flatMap((level) =>
      names
        .classMembers(level.file, level.expr)
        .flatMap((slot) => (slot.own && slot.decorators ? level.file.nodeId(slot.node) : [])),
    );
    const pipes = calls
      .flatMap(({ call }) => call.args.flatMap((given) => values.of(given)))
      .filter(({ value }) => value.kind === 'class' || value.kind === 'instance');
    return [...enhancersOf(out, [pipes], source), ...fields.map((field) => ({ id: field, source, isHelper: true }))];
  });
}

export function claimHandlers(out: Output, controller: ClassValue, decorator: LibraryCall): void {
  const { linker } = out;
  const { values, names } = linker;
  const first = argument(decorator, 0);
  const isOptions = values.of(first).some(({ value }) => value.kind === 'object');
  const bases = decoratedPaths(out, isOptions ? values.member(first, 'path') : first);
  const sharedVersions = isOptions ? versionsOf(values, values.member(first, 'version')) : [];
  const chain = classChain(values, controller);
  const enhancing = (calls: LibraryCall[]): Lazy[] =>
    named(calls, COMMON, ENHANCER_DECORATORS).flatMap(({ call }) => call.args);
  const shared = chain.flatMap(({ file, expr }) => enhancing(decoratorsOf(linker, file, expr.decorators)));
  const seen = new Set<string>();
  for (const { file, expr } of chain) {
    for (const slot of names.classMembers(file, expr)) {
      // An override hides the decorators of the method that it replaces.
      if (slot.static || seen.has(slot.name)) continue;
      seen.add(slot.name);
      linker.tracker.metered(() => {
        const calls = decoratorsOf(linker, file, slot.decorators);
        const [version] = named(calls, COMMON, 'Version');
        const versions = version ? versionsOf(values, argument(version, 0)) : sharedVersions;
        for (const call of named(calls, COMMON, METHOD_DECORATORS)) {
          const source = out.sourceIn(
            file,
            call.call.file === file ? call.call.expr.line : (file.facts.declarations[slot.node]?.line ?? 1),
          );
          const paths = decoratedPaths(out, argument(call, 0));
          if (!bases || !paths)
            out.part.problems.push({
              file: out.file.path,
              line: out.line,
              message: `the path of the handler ${slot.name} is not a constant, so its endpoint is left out`,
            });
          const targets = [
            { id: file.nodeId(slot.node), source },
            ...enhancersOf(out, [...shared, ...enhancing(calls)], source),
            ...inputsOf(out, file, slot, source),
          ];
          const method = SERVED_AS[call.name] ?? call.name.toUpperCase();
          for (const path of bases?.flatMap((base) => paths?.map((own) => joinPaths(base, own)) ?? []) ?? []) {
            out.claim({
              kind: 'nest-handler',
              controller: out.owner,
              app: packageApp(out),
              method,
              path,
              versions,
              source: file === out.file ? source : out.source,
              targets,
            });
          }
        }
      });
    }
  }
}
