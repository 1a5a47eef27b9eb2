// tRPC: a procedure is named by its keys from the root router down, and a client's chain of members calls it.
import { call as callOf } from '../../link/values/built-ins';
import { entriesOf } from '../../link/values/members';
import { type LibraryCall, lineage, type Options } from '../../link/values/value';
import type { Request } from '../claims';
import { appOf, argument, type Framework, libraryCalls, type Output, targetsOf } from '../framework';
import { claimRequests } from '../requests/plugin';
import { TRPC } from './assemble';
import { createdKey } from './identity';

const SERVER = '@trpc/server';
const MAKES_CLIENT =
  /^(createTRPC\w+|useTRPC(Client)?|use(Utils|Context)|create(ServerSide|ProxySSG|Hydration)Helpers|experimental_createTRPC\w+)$/;
const MAKES_CALLER = /^createCaller(Factory)?$/;
const CALLS_PROCEDURE =
  /^(use(Suspense|Prefetch)?(Infinite)?Query|useMutation|useSubscription|query|mutate|subscribe|(query|infiniteQuery|mutation|subscription)Options|(pre)?fetch(Infinite)?|ensureData)$/;

function isRouter({ module, name }: LibraryCall): boolean {
  return module === SERVER && (name === 'router' || name === 'mergeRouters');
}

function claimMembers(out: Output, router: string, prefix: string, members: Options): void {
  const { values, tracker } = out.linker;
  const common = { router, origin: { framework: 'trpc', app: appOf(out) } };
  for (const { name, value, file, slot } of members.flatMap((option) => entriesOf(values, option.value))) {
    const path = `${prefix}/${name}`;
    const options = tracker.metered(() => values.of(value));
    const span = file === out.file ? slot?.span : undefined;
    const source = span ? { file: out.file.path, line: span.line } : out.source;
    for (const call of libraryCalls(options)) {
      if (isRouter(call))
        out.claim({ kind: 'router-mount', ...common, path, source, child: createdKey(out, call, call), handlers: [] });
      else if (call.module === SERVER && /^(query|mutation|subscription)$/.test(call.name)) {
        const targets = [...targetsOf(out, options, source), ...targetsOf(out, argument(call, 0), source)];
        out.claim({
          kind: 'router-endpoint',
          ...common,
          method: TRPC,
          path,
          source,
          targets,
          handlers: span ? [out.handler(span.sites)] : [],
        });
      }
    }
    tracker.step(undefined, () =>
      claimMembers(
        out,
        router,
        path,
        options.filter((option) => option.value.kind === 'object' || option.value.kind === 'module'),
      ),
    );
  }
}

/** The file that declares the router type which a client was made for. */
function routerFileOf(out: Output, steps: LibraryCall[]): string | undefined {
  const typed = steps.findLast(({ call }) => call.expr.typeArguments)?.call;
  const annotation = typed?.file.expr(typed.expr.typeArguments![0]!);
  const meaning =
    annotation?.kind === 'typeName' ? out.linker.names.meaningOf(typed!.file, annotation.target) : undefined;
  return meaning?.kind === 'place' ? meaning.file.path : undefined;
}

export const trpc: Framework = {
  evaluate(call, { values }) {
    if (call.module !== SERVER || call.path !== 'lazy()') return undefined;
    return callOf(values, argument(call, 0), []).flatMap((option) =>
      option.value.kind === 'module'
        ? entriesOf(values, option.value).flatMap(({ value }) => values.of(value))
        : option,
    );
  },

  register({ library }, out) {
    const { values } = out.linker;
    for (const call of out.file.isTest ? [] : library.filter(isRouter)) {
      const router = createdKey(out, call, call);
      if (call.name === 'router') claimMembers(out, router, '', values.of(argument(call, 0)));
      for (const merged of call.name === 'router'
        ? []
        : libraryCalls(call.call.args.flatMap((part) => values.of(part))).filter(isRouter)) {
        const origin = { framework: 'trpc', app: appOf(out) };
        out.claim({
          kind: 'router-mount',
          router,
          origin,
          child: createdKey(out, merged, merged),
          path: '',
          source: out.source,
          handlers: [],
        });
      }
    }
  },

  call(call, out) {
    if (!call.module.startsWith('@trpc/')) return;
    const steps = lineage(call.from);
    const made = steps.findIndex((step) => step.call);
    const maker = steps[made]?.name ?? '';
    const names = steps
      .slice(0, made)
      .map(({ name }) => name)
      .reverse();
    if (!MAKES_CALLER.test(maker)) {
      if (!MAKES_CLIENT.test(maker)) return;
      if (/^(createHydrationHelpers trpc|use(Utils|Context) client)$/.test(`${maker} ${names[0]}`)) names.shift();
      else if (maker === 'createHydrationHelpers') return;
      if (CALLS_PROCEDURE.test(names.at(-1) ?? '')) names.pop();
      else if (maker !== 'createHydrationHelpers') return;
    }
    if (names.length === 0) return;
    const name = names.join('.');
    const request: Request = {
      channel: 'http',
      method: TRPC,
      address: { segments: [name] },
      key: `${TRPC} ${name}`,
      refines: [],
    };
    claimRequests(out, [request], {
      packageOf: routerFileOf(
        out,
        steps.filter((step): step is LibraryCall => step.call !== undefined),
      ),
    });
  },
};
