// dio, Retrofit, package:http and the runtime's HttpClient.
import { dartMark } from '../../languages/dart/scope';
import type { Linker } from '../../link/linker';
import { each } from '../../link/values/options';
import { concatenate } from '../../link/values/text';
import { libraryExport } from '../../link/values/typed-values';
import {
  ABSENT,
  isAbsent,
  type Lazy,
  type LibraryCall,
  type LibraryValue,
  libraryResult,
  literalValue,
  only,
  type Options,
  partsOf,
  UNKNOWN_VALUE,
} from '../../link/values/value';
import { FILE_NODE } from '../../model/facts';
import { argument, type Framework, libraryCalls, named, namedArgument, type Output } from '../framework';
import { siteRequests } from '../requests/follower';
import { assignedSetting } from '../requests/http-clients';
import { claimRequests } from '../requests/plugin';
import { found, type Found, methodNamed, withBase } from '../requests/reader';
import { constructionOf, IN_DART } from './classes';
import { urlOf } from './uris';

const DIO_CALL = /^Dio(Mixin|ForNative)?\(\)\.(get|post|put|patch|delete|head|request|download)(Uri)?\(\)$/;
const ANY_DIO = libraryResult(libraryExport('dart:dio', 'Dio'));
const RUNTIME_CALL = /^HttpClient\(\)\.(get|post|put|patch|delete|head|open)(Url)?\(\)$/;
const HTTP_CALL = /^(\w*Client\(\)\.)?(get|post|put|patch|delete|head|read|readBytes)\(\)$/;

/** A named argument of the constructor that made an object of options. */
function settingOf(linker: Linker, options: Lazy | undefined, name: string): Options {
  return each(linker.values.of(options), (value) => {
    const made = constructionOf(linker, value);
    return made ? linker.values.of(namedArgument(made, name)) : isAbsent(value) ? ABSENT : UNKNOWN_VALUE;
  });
}

function isGiven(options: Options): boolean {
  return options.some(({ value }) => !isAbsent(value));
}

function ownBaseOf(linker: Linker, dio: LibraryValue, path: string): Options {
  const settings = [
    assignedSetting(linker, dio, path, dartMark.assigns('baseUrl')),
    settingOf(linker, assignedSetting(linker, dio, path, dartMark.assigns('options')), 'baseUrl'),
    settingOf(linker, dio.call?.args[0], 'baseUrl'),
  ];
  return settings.find(isGiven) ?? ABSENT;
}

/** A Dio that is known only by its type, and is given a mere path, is one with a base. An app mostly makes just one. */
function baseOf(linker: Linker, dio: LibraryValue, path: string): Options {
  const own = ownBaseOf(linker, dio, path);
  if (dio.call || isGiven(own)) return own;
  const made = linker.names.marked(dartMark.makesDio).filter(({ file }) => !file.isTest);
  const folder = linker.project.packageOf(path);
  const near = made.filter(({ file }) => linker.project.packageOf(file.path) === folder);
  const [base, ...others] = (near.length > 0 ? near : made)
    .flatMap((creation) => named(libraryCalls(linker.values.of(creation)), 'dart:dio', 'Dio'))
    .map((creation) => ownBaseOf(linker, creation, path))
    .filter(isGiven);
  return base && others.length === 0 ? base : UNKNOWN_VALUE;
}

/** A URL that begins with something unknown may be whole. */
function underBase(bases: () => Options, urls: Options): Options {
  return each(urls, (url) => (typeof partsOf(url)[0] === 'object' ? only(url) : withBase(bases(), only(url))));
}

function readDio(linker: Linker, call: LibraryCall): Found[] | undefined {
  const [, , name, takesUri] = DIO_CALL.exec(call.path) ?? [];
  if (!name) return undefined;
  const urls = linker.values.of(argument(call, 0));
  const fixed = methodNamed(name);
  return found(
    'http',
    takesUri ? urls : underBase(() => baseOf(linker, call.from.from!, call.call.file.path), urls),
    fixed ? literalValue(fixed) : settingOf(linker, namedArgument(call, 'options'), 'method'),
  );
}

function readHttp({ values }: Linker, call: LibraryCall): Found[] | undefined {
  const first = values.of(argument(call, 0));
  if (/^(Abortable)?(Multipart|Streamed)?Request\(\)$/.test(call.path))
    return found('http', values.of(argument(call, 1)), first);
  return HTTP_CALL.test(call.path) ? found('http', first, literalValue(methodNamed(call.name) ?? 'GET')) : undefined;
}

/** The runtime's own client takes a host, a port and a path, or a `Uri`; `open` takes the method first. */
function readRuntime({ values }: Linker, call: LibraryCall): Found[] | undefined {
  const [, name, takesUri] = RUNTIME_CALL.exec(call.path) ?? [];
  if (!name) return undefined;
  const fixed = methodNamed(name);
  const [first, port = [], path] = call.call.args.slice(fixed ? 0 : 1);
  const urls = takesUri || !first ? values.of(first) : urlOf(values, ['http://', first, ':', port], path);
  return found('http', urls, fixed ? literalValue(fixed) : values.of(argument(call, 0)));
}

/** The base URL of the `@RestApi` class around the present method. Without one, it is that of the app's Dio. */
function restBase({ file, linker, node, sites }: Output): Options {
  const owner = node === FILE_NODE ? node : file.facts.declarations[node]!.owner;
  const annotations = sites.filter(([use, , , from]) => use === 'call' && from === owner);
  const api = libraryCalls(annotations.flatMap(([, id]) => linker.values.evaluate(file, id))).find(
    ({ name }) => name === 'RestApi',
  );
  const given = api && namedArgument(api, 'baseUrl');
  return each(given ? linker.values.of(given) : literalValue(''), (base) => {
    const [start = '/'] = partsOf(base);
    const isPath = typeof start === 'string' && !start.includes('://');
    return isPath ? concatenate([() => baseOf(linker, ANY_DIO, file.path), () => only(base)]) : only(base);
  });
}

export const httpClients: Framework = {
  languages: IN_DART,

  requests(call, { linker }) {
    if (call.module === 'dart:dio') return readDio(linker, call);
    return call.module === 'dart:http' ? readHttp(linker, call) : readRuntime(linker, call);
  },

  call(call, out) {
    if (call.module !== 'dart:retrofit' || !methodNamed(call.name)) return;
    const urls = withBase(restBase(out), out.linker.values.of(argument(call, 0)));
    claimRequests(out, siteRequests(out.file, found('http', urls, literalValue(call.name))));
  },
};
