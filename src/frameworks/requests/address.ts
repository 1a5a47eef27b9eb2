// Reads a URL with unknown parts: whose server it means, and which segments are known.
import type { SourceFile } from '../../link/source-file';
import type { TextPart, Unknown } from '../../link/values/value';
import { isToken, withUserInfo } from '../../model/credentials';

export const UNKNOWN_SEGMENT = ':param';

export interface Address {
  /** Of another host, with its scheme and without credentials. */
  origin?: string;
  /** Of localhost. */
  port?: string;
  /** It begins with something that is not known, and is taken as the project's own origin. */
  base?: 'environment' | 'unknown';
  /** Undefined where nothing of the path is known. */
  segments?: string[];
  /** Something unknown follows, which may be a query or the rest of the path. */
  hasTail?: true;
  /** Who may still supply an unknown part: the function's callers, or whoever a callback is handed to. */
  openTo?: 'parameter' | 'callback';
  /** The path does not begin with a slash. */
  isRelative?: true;
}

const HOLE = '\ue000';
/** An Android emulator reaches its host at 10.0.2.2. */
const LOCAL_HOST = /^(localhost|10\.0\.2\.2|127\.0\.0\.1|0\.0\.0\.0|\[::1\])$/;
const PLACEHOLDER = /\{\w+\}|^[:$]\w+$|^\[(\.\.\.)?\w+\]$/;
/** Also one that is encoded, or that goes on from a base which has the `?`. */
const QUERY = /([?#]|%3F|[&;][\w.-]+=).*$/is;
/** `user:password@host`, where an unknown start or a base URL has kept it from being read as the origin. */
const AUTHORITY = /[^@]@[\w-]+\.[a-z]|:.*@/i;
const QUERY_NAME = /query|search|params|^qs$|filter|hash/i;
const PATH_NAME = /(path|pathname|url|uri|endpoint|route|href|resource)$/i;
const ID_NAME = /(^id|Id|ID|_id)$/;

/** A parameter in another file than the call, such as a context provider's, is nothing that its callers supply. */
export function openTo(holes: readonly Unknown[], site: SourceFile): Address['openTo'] {
  // An object's id is data, and following it up through every component's properties would find no literal.
  const origins = holes
    .filter(({ name, home, mayBeAbsent }) => home === site && !(mayBeAbsent && ID_NAME.test(name ?? '')))
    .map(({ origin }) => origin);
  return origins.includes('parameter') ? 'parameter' : origins.includes('callback') ? 'callback' : undefined;
}

function readOrigin(address: Address, scheme: string, authority: string): void {
  const [, host = '', port] = /^(.*?)(?::([\d\ue000]+))?$/.exec(authority.slice(authority.lastIndexOf('@') + 1))!;
  if (LOCAL_HOST.test(host.replace(/\ue000+$/, ''))) address.port = port?.includes(HOLE) ? undefined : port;
  else if (!/[a-z\d]/i.test(host)) address.base = 'unknown';
  else
    address.origin = `${scheme || 'https:'}//${host}${port ? `:${port}` : ''}`
      .toLowerCase()
      .replace(/\ue000+/g, UNKNOWN_SEGMENT);
}

/** Undefined for what is no address on the web, such as `mailto:`. */
export function parseAddress(parts: readonly TextPart[], site: SourceFile): Address | undefined {
  const whole = parts.map((part) => (typeof part === 'string' ? part : HOLE)).join('');
  let text = withUserInfo(whole, (userInfo) => userInfo.replace(/[/?#]/g, ''))
    .replace(QUERY, '')
    .trim();
  const holes = parts.filter((part) => typeof part !== 'string').slice(0, text.split(HOLE).length - 1);
  const address: Address = { openTo: openTo(holes, site) };
  const absolute = /^((?:https?|wss?):|\ue000+:|)\/\/([^/]*)/i.exec(text);
  const leading = /^\ue000+/.exec(text)?.[0].length ?? 0;
  // Code that puts a scheme before a URL does so only where it has none.
  if (/^https?:$/i.test(absolute?.[2] ?? '')) return undefined;
  if (absolute) {
    readOrigin(address, absolute[1]!.includes(HOLE) ? '' : absolute[1]!, absolute[2]!);
    text = text.slice(absolute[0].length);
  } else if (leading > 0) {
    address.base = holes.slice(0, leading).every(({ origin }) => origin === 'environment') ? 'environment' : 'unknown';
    text = text.slice(leading);
  } else if (text === '' || /^[a-z][\w+.-]*:/i.test(text)) return undefined;
  else if (!text.startsWith('/')) address.isRelative = true;
  if (/:\/\/|\s/.test(text)) return undefined;

  const last = holes.at(-1);
  if (last && /[^/\ue000]\ue000+$/.test(text)) {
    text = text.replace(/\ue000+$/, '');
    if (!QUERY_NAME.test(last.name ?? '')) address.hasTail = true;
  } else if (last && text.endsWith(HOLE) && PATH_NAME.test(last.name ?? '')) address.hasTail = true;
  const segments = text.split('/').filter((segment) => segment !== '' && segment !== '.');
  const isSecret = (segment: string): boolean => AUTHORITY.test(segment) || (!!address.origin && isToken(segment));
  const marked = segments.map((segment) =>
    segment.includes(HOLE) || PLACEHOLDER.test(segment) || isSecret(segment) ? UNKNOWN_SEGMENT : segment,
  );
  const isBlank =
    (address.base ?? address.hasTail) !== undefined && marked.every((segment) => segment === UNKNOWN_SEGMENT);
  if (!isBlank || address.origin) address.segments = marked;
  return address;
}

export function pathOf({ origin = '', segments = [] }: Address): string {
  return origin && segments.length === 0 ? origin : `${origin}/${segments.join('/')}`;
}

export function signatureOf(address: Address): string {
  return `${address.base ?? ''}${address.segments ? pathOf(address) : '?'}${address.hasTail ? '…' : ''}`;
}
