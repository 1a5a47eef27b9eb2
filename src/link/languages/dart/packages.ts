// An import brings names without listing them. This says which package a name comes from, where a framework needs to know.

const FAMILIES = new Map([
  ['flutter_riverpod', 'riverpod'],
  ['hooks_riverpod', 'riverpod'],
  ['riverpod_annotation', 'riverpod'],
  ['flutter_bloc', 'bloc'],
  ['hydrated_bloc', 'bloc'],
  ['replay_bloc', 'bloc'],
  ['material_ui', 'flutter'],
  ['cupertino_ui', 'flutter'],
]);

/** Packages that pass on each other's names count as one. */
export function familyOf(name: string): string {
  return FAMILIES.get(name) ?? name;
}

/** Riverpod 2 has several variants of each class, and a `Ref` for each provider. They hand out the same. */
export function plainRiverpodName(name: string): string {
  return name.endsWith('Ref') && name !== 'WidgetRef' ? 'Ref' : name.replace(/^AutoDispose|Family/g, '');
}

/** The first of these that a file imports has the name. */
export const NAMES_OF_PACKAGES: [family: string, names: RegExp][] = [
  [
    'riverpod',
    /^((AutoDispose)?(State|Future|Stream|(State|Change|Async|Stream)?Notifier)?Provider(Family)?|\w*Ref|ProviderContainer|(Stateful)?(Hook)?Consumer(Stateful)?(Widget|State)?|StatefulHookConsumerWidget|(AutoDispose)?(Family)?(Async|Stream|State)?Notifier)$/,
  ],
  ['provider', /^(\w*Provider\d?|Consumer\d?|Selector\d?)$/],
  [
    'bloc',
    /^((Hydrated|Replay)?(Bloc|Cubit)|Bloc(Base|Builder|Listener|Consumer|Selector|Provider)|RepositoryProvider)$/,
  ],
  ['flutter_hooks', /^((Stateful)?HookWidget|use[A-Z]\w*)$/],
  ['get_it', /^GetIt$/],
  [
    'go_router',
    /^(GoRouter?|GoRouterState|RoutingConfig|(Stateful)?ShellRoute|StatefulShellBranch|Typed(Relative)?\w+(Route|Branch)|GoRouteData)$/,
  ],
  [
    'auto_route',
    /^(AutoRouter?|(Material|Cupertino|Adaptive|Custom|Redirect)Route|\w+AutoRouter|AutoRouterConfig|(Root)?StackRouter|PageRouteInfo)$/,
  ],
  ['retrofit', /^(RestApi|GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/],
  ['dio', /^(Dio|DioMixin|DioForNative|BaseOptions|Options|RequestOptions)$/],
  [
    'http',
    /^(get|post|put|patch|delete|head|read|readBytes|(Base|IO|Browser|Retry)?Client|(Abortable)?(Multipart|Streamed)?Request)$/,
  ],
];
