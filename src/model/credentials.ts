// What keeps the secrets that URLs carry out of the graph.

/** `user:password@` after the two slashes. A password may hold unescaped `/`, `?` and `#`; a port is none. */
const USER_INFO = /(?<=\/\/)(?:[^/?#@:[\s]*:(?![\d\ue000]+[/?#])[^@\s]{1,300}@)?(?:[^/?#\s]{0,300}@)?/;
const SHORTEST_TOKEN = 20;
/** Random text falls into pieces of about two characters, and names into longer ones. */
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const SHORTEST_WORD = 3;

/** `rewrite` is given the user and the password, with their `@`. */
export function withUserInfo(url: string, rewrite: (userInfo: string) => string): string {
  return url.replace(USER_INFO, rewrite);
}

/** For a name or a specifier, which may be a URL. */
export function withoutCredentials(text: string): string {
  return text.includes('//') ? withUserInfo(text, () => '').replace(/[?#].*/s, '') : text;
}

/** Whether a segment of a path looks generated, as the key in a webhook's address does. */
export function isToken(segment: string): boolean {
  const pieces = segment.match(PIECE) ?? [];
  const { length } = pieces.join('');
  const isUnbroken = segment.split(/[\W_]/).some((run) => run.length >= SHORTEST_TOKEN && /\d/.test(run));
  return isUnbroken || (length >= SHORTEST_TOKEN && length / pieces.length < SHORTEST_WORD);
}
