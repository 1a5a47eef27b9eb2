// MSBuild's project files. Conditions are not evaluated, so all that one may include counts.
import type * as HtmlParser from 'htmlparser2';
import type { FactsBuilder } from '../facts-builder';
import type { ProjectFile } from './scope';

function addItem(project: ProjectFile, tag: string, attributes: Record<string, string>): void {
  for (const item of attributes.Include?.split(';') ?? []) {
    const text = item
      .trim()
      .replaceAll('\\', '/')
      .replace(/^\$\(MSBuild(ThisFile|Project)Directory\)\/?/, '');
    if (/^(Project|Package|)Reference$/.test(tag)) project.references.push(text);
    else if (tag === 'Compile') project.linked.push(text.replace(/\*.*/, ''));
    else if (tag === 'Using')
      project.usings.push({ target: text, alias: attributes.Alias, isStatic: /true/i.test(attributes.Static ?? '') });
  }
}

export function lowerProjectFile(builder: FactsBuilder, text: string): void {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { Parser } = require('htmlparser2') as typeof HtmlParser;
  const project: ProjectFile = { references: [], linked: [], usings: [] };
  let fault: string | undefined = 'it has no <Project>';
  let openTag = '';
  const handler: Partial<HtmlParser.Handler> = {
    onopentag(tag, attributes) {
      openTag = tag;
      if (tag === 'Project') [fault, project.sdk] = [undefined, attributes.Sdk];
      addItem(project, tag, attributes);
    },
    ontext(value) {
      if (openTag === 'ImplicitUsings') project.hasImplicitUsings = /enable|true/i.test(value);
    },
    onclosetag(tag, isImplied) {
      openTag = '';
      if (isImplied && !text.startsWith('/>', parser.endIndex - 1)) fault ??= `<${tag}> is not closed`;
    },
  };
  const parser = new Parser(handler, { xmlMode: true });
  parser.end(text);
  if (fault) builder.problem(`not a valid project file: ${fault}`);
  builder.setScope(project);
}
