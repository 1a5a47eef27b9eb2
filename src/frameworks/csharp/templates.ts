// The route templates of ASP.NET.

/** Braces inside a constraint are doubled. */
const PARAMETER = /\{(\*{0,2})(\w+)((?:\{\{|\}\}|[^{}])*)\}/g;

/** What `[controller]`, `[action]` and `[area]` stand for. */
export type RouteValues = Partial<Record<string, string>>;

function withoutArguments(constraints: string): string {
  return constraints.replace(/\(.*\)/s, '');
}

/** In the spelling of `joinPaths`. A parameter with a default is optional. */
export function pathOfTemplate(template: string, values: RouteValues = {}): string {
  return template
    .replace(PARAMETER, (_, star: string, name: string, constraints: string) => {
      const isOptional = /\?$|=/.test(withoutArguments(constraints));
      return `:${name}${star ? '*' : isOptional ? '?' : ''}`;
    })
    .replace(/\[(\w+)\]/g, (token, name: string) => values[name.toLowerCase()] ?? token)
    .replace(/^~/, '');
}

/** The templates under which a conventional route reaches an action: the full one, and those that leave defaults out. */
export function templatesByConvention(template: string, defaults: RouteValues, values: RouteValues): string[] {
  const isSame = (a = '', b = ''): boolean => a.toLowerCase() === b.toLowerCase();
  const unplaced = new Set(['area', 'controller', 'action']);
  const segments = template.split('/').map((segment) => {
    let mayBeLeftOut = false;
    let isFilled = false;
    const text = segment.replace(PARAMETER, (whole, star: string, name: string, constraints: string) => {
      const fallback = /=(.*)/.exec(withoutArguments(constraints))?.[1] ?? defaults[name];
      isFilled = unplaced.delete(name);
      mayBeLeftOut = isFilled ? isSame(fallback, values[name]) : !!star || /\?$/.test(constraints) || !!fallback;
      return isFilled ? (values[name] ?? '\0') : whole;
    });
    return { text, mayBeLeftOut, isFilled };
  });
  const texts = segments.map(({ text }) => text);
  if (texts.includes('\0') || [...unplaced].some((name) => !isSame(defaults[name], values[name]))) return [];
  const templates = [texts.join('/')];
  for (let end = segments.length - 1; end >= 0 && segments[end]!.mayBeLeftOut; end--)
    if (segments[end]!.isFilled) templates.push(texts.slice(0, end).join('/'));
  return templates;
}
