// Paths as servers and routers declare them, brought to one spelling: `:name`, `:name?` and `:name*`.

function normalSegment(segment: string): string {
  const wildcard = /^(?:\{\*(\w*)\}|\*(\w*)|\(\.\*\)|\$|:(\w+)(?:\(\.[*+]\)|\{\.[*+]\}|[*+]))\*?$|^\*\*$/.exec(segment);
  if (wildcard) return `:${wildcard[1] || wildcard[2] || wildcard[3] || 'rest'}*`;
  return segment
    .replace(/^\{-\$(\w+)\}$/, ':$1?')
    .replace(/(:\w+)(\(.*\)|\{.*\})/, '$1')
    .replace(/\{\$?(\w+)\}/g, ':$1')
    .replace(/^\$(\w+)$/, ':$1');
}

export function joinPaths(...paths: string[]): string {
  const segments = paths.flatMap((path) =>
    path
      .replace(/\{\/(:\w+)\}/g, '/$1?')
      .replace(/\{\/(\*\w*)\}/g, '/$1')
      .split('/'),
  );
  return `/${segments.filter(Boolean).map(normalSegment).join('/')}`;
}

export function segmentsOf(path: string): string[] {
  return path.split('/').filter(Boolean);
}

export function isWildcard(segment: string): boolean {
  return segment.endsWith('*');
}

/** Whether a path lies at or below a pattern such as `/admin/:rest*`. With `isExact`, only a wildcard takes more. */
export function isUnder(pattern: string, path: string, isExact = false): boolean {
  const [wanted, given] = [segmentsOf(pattern), segmentsOf(path)];
  for (const [index, segment] of wanted.entries()) {
    if (isWildcard(segment)) return true;
    if (given[index] === undefined || (segment !== given[index] && !segment.startsWith(':'))) return false;
  }
  return !isExact || wanted.length === given.length;
}
