// Which modules of the repository a module of Maven or Gradle depends on.
import { posix } from 'node:path';
import type * as Markup from 'htmlparser2';
import type { FactsBuilder } from '../facts-builder';

export interface JavaModule {
  name: string;
  dependencies: string[];
}

export function lowerPom(builder: FactsBuilder, text: string): void {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { Parser } = require('htmlparser2') as typeof Markup;
  const module: JavaModule = { name: '', dependencies: [] };
  const path: string[] = [];
  let fault = /<project[\s>/]/.test(text) ? undefined : 'there is no <project>';
  const handlers: Partial<Markup.Handler> = {
    onopentag: (name) => path.push(name),
    onclosetag(name, isImplied) {
      if (isImplied && text[parser.endIndex - 1] !== '/') fault ??= `<${name}> is not closed`;
      path.pop();
    },
    ontext(content) {
      const place = path.at(-1) === 'artifactId' && path.length <= 4 ? path.join(' ') : '';
      if (place === 'project artifactId') module.name = content.trim();
      else if (place === 'project dependencies dependency artifactId') module.dependencies.push(content.trim());
    },
  };
  const parser = new Parser(handlers, { xmlMode: true });
  parser.end(text);
  if (fault) builder.problem(`invalid XML: ${fault}`);
  builder.setScope(module);
}

/** A build script is code. Only `project(':a:b')` is read of it, which names a module by its folder. */
export function lowerGradle(builder: FactsBuilder, text: string): void {
  const paths = text.matchAll(/\bproject\s*\(\s*(?:path\s*[:=]\s*)?["']([^"'\n]+)["']/g);
  const dependencies = [...paths].map(([, path]) => path!.slice(path!.lastIndexOf(':') + 1));
  builder.setScope({ name: posix.basename(posix.dirname(builder.path)), dependencies } satisfies JavaModule);
}
