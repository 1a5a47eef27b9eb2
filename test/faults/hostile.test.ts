// A repository that was made to do harm: its text stays text, and its configuration and names make git do nothing.
import fs from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { UserError } from '../../src/model/errors';
import { catalog } from '../../src/operations/catalog';
import { failureMessage } from '../../src/operations/failure';
import { indexOnce, openEngine } from '../engine/open-engine';
import { commitAll, folderWith, git, write } from '../support/disk';
import { ask, SOURCES, userOfA } from './support';

/** An input for each operation, and more for those that take a target or a ref. */
function questions(targets: string[], ref: string): [string, object][] {
  const all: [string, object][] = [
    ...['index', 'map', 'analyze', 'status', 'verify', 'changes', 'diff', 'snapshot'].map(
      (name) => [name, {}] as never,
    ),
    ['diff', { snapshot: ref }],
    ['changes', { base: ref }],
    ...targets.flatMap((target): [string, object][] => [
      ['impact', { target }],
      ['node', { target }],
      ['trace', { from: target }],
      ['search', { query: target }],
      ['context', { question: target }],
    ]),
  ];
  expect(new Set(all.map(([command]) => command))).toEqual(new Set(catalog.map(({ command }) => command)));
  return all;
}

const MARKUP = '`<img\tsrc=x>``![i](i)**EVIL**|\x1b[2J\u202e';
/** For where blanks and line breaks survive. */
const BLOCKS = `${MARKUP}\n# EVIL\n\`\`\`\n<script>`;

function hostileFiles(name: string) {
  const [text, url] = [JSON.stringify(BLOCKS + name), `/${MARKUP.replace('\t', '')}${name}`];
  return {
    [`${BLOCKS}/package.json`]: JSON.stringify({ name: BLOCKS, dependencies: { next: '15' } }),
    [`${BLOCKS}/app/${name}${MARKUP}/page.tsx`]: `import { o } from '../../${name}'; import ${JSON.stringify(`./${BLOCKS}`)};
      export default function Page() { return <a href=${JSON.stringify(url)} onClick={o[${text}]} />; }`,
    [`${BLOCKS}/${name}.ts`]: `import './cycle'; import express from 'express'; import { a } from '../a';
      /* ${BLOCKS} */ export const o = { ${text}() { a(); fetch(${JSON.stringify(url)}); } };
      export const twin = (x) => [fetch('/x${name}', { method: ${text} }), fetch(x.y, { method: ${text} }), x[${text}]()];
      express().get(${JSON.stringify(url)}, o[${text}]);`,
    [`${BLOCKS}/cycle.ts`]: `import './${name}'; export const twin = 1;`,
    [`${BLOCKS}/${name}.test.ts`]: `import { o } from './${name}'; o[${text}]();`,
    [`${BLOCKS}/${name}.tsx`]: `<${name}:a></b>`,
    [`${BLOCKS}/${name}.bin`]: '\0',
    'throughline.json': JSON.stringify({
      goldQueries: [
        { query: 'impact', target: BLOCKS },
        { query: 'impact', target: 'a', includes: [BLOCKS, 'twin'], excludes: [`o.${BLOCKS}${name}`] },
      ],
    }),
  };
}

/** The pieces of a Markdown text that are markup, and hold or come from the repository's text. */
function injected(markdown: string) {
  const tokens = new MarkdownIt({ html: true }).parse(markdown, {});
  const inline = tokens.flatMap((token) => token.children ?? []);
  return [
    ...[...tokens, ...inline].filter(({ type }) => /^(html_|image|link_|table_)/.test(type)).map(({ type }) => type),
    ...inline.filter(({ type, content }) => type === 'text' && content === 'EVIL').map(({ content }) => content),
    ...tokens.filter(({ info, content }) => info === 'mermaid' && /[<`\]] ?[a-z(]/.test(content.replace(/\] -/g, ''))),
    ...(markdown.match(/[^\P{Cc}\n]|\u202e/gu) ?? []),
  ];
}

test('text from a repository is text in the Markdown of every answer and every error', async () => {
  const root = folderWith({ ...SOURCES, ...hostileFiles('old') });
  commitAll(root);
  git(root, 'commit', '--allow-empty', '-m', BLOCKS);
  const branch = '<img>`x`<script>';
  git(root, 'branch', branch);
  await indexOnce(root);
  fs.rmSync(path.join(root, BLOCKS), { recursive: true });
  write(root, hostileFiles('new'));
  const engine = await openEngine(root);
  const targets = ['a', 'twin', 'Page', 'evil', `o.${BLOCKS}new`, `${BLOCKS}/new.ts`, BLOCKS];
  const inputs = questions(targets, branch);
  const found = [];
  let quoting = 0;
  for (const [command, input] of inputs) {
    const text = await ask(engine, command as never, input).catch(failureMessage);
    if (text.includes('EVIL')) quoting++;
    if (injected(text).length > 0 || text.startsWith('Throughline failed')) found.push(`${command}: ${text}`);
  }
  expect(found).toEqual([]);
  expect(quoting).toBeGreaterThan(inputs.length / 2);
});

test("no operation runs what a repository's configuration, attributes or hooks name", async () => {
  const root = folderWith({ ...SOURCES, '.gitattributes': '* filter=x diff=x merge=x\n*.ts filter=y\n' });
  commitAll(root);
  const tools = folderWith();
  const [program, marker] = [path.join(tools, 'program'), path.join(tools, 'ran')];
  const script = `#!/bin/sh\necho "$0" >> '${marker}'\n`;
  const hooks = ['post-index-change', 'reference-transaction', 'post-checkout', 'pre-auto-gc', 'fsmonitor-watchman'];
  fs.mkdirSync(path.join(root, '.git/hooks'), { recursive: true });
  for (const file of [program, path.join(root, 'git'), ...hooks.map((hook) => path.join(root, '.git/hooks', hook))])
    fs.writeFileSync(file, script, { mode: 0o755 });
  const settings = `core.fsmonitor core.pager core.editor core.askPass core.sshCommand core.gitProxy core.alternateRefsCommand
    filter.x.clean filter.x.smudge filter.y.process diff.external diff.x.command diff.x.textconv merge.x.driver gpg.program
    pager.rev-list pager.cat-file pager.ls-files credential.helper remote.origin.uploadpack`;
  for (const name of settings.split(/\s+/)) git(root, 'config', name, program);
  git(root, 'config', 'log.showSignature', 'true');
  git(root, 'config', 'core.untrackedCache', 'true');
  await indexOnce(root);
  write(root, { 'b.ts': userOfA('renamed'), 'c.ts': userOfA('c') });

  const engine = await openEngine(root);
  await engine.watch();
  for (const [command, input] of questions(['a'], 'HEAD...')) await ask(engine, command as never, input);
  await engine.nameSnapshot('kept');
  await engine.baselines.textOf(await engine.baselines.find('HEAD'), 'b.ts');
  await engine.close();
  expect(fs.existsSync(marker)).toBe(false);
  git(root, 'ls-files');
  expect(fs.existsSync(marker)).toBe(true);
});

test('a ref or a path is never an option or a pattern', async () => {
  const output = path.join(folderWith(), 'written');
  const top = folderWith();
  const root = path.join(top, '--all/:(glob)*');
  write(root, { ...SOURCES, '--output=x.ts': 'export const x = 1;' });
  write(top, { '--all/other/c.ts': 'export const c = 1;' });
  commitAll(top);
  git(top, 'update-ref', 'refs/heads/--all', 'HEAD');
  write(root, { '--output=x.ts': 'export const y = 1;' });
  const engine = await openEngine(root);
  for (const ref of [`--output=${output}`, `--output=${output}...`, '-h', '--stdin', 'HEAD\n--all', 'HEAD:a.ts']) {
    await expect(ask(engine, 'diff', { snapshot: ref })).rejects.toThrow(UserError);
    await expect(ask(engine, 'changes', { base: ref })).rejects.toThrow(UserError);
  }
  const changes = await ask(engine, 'changes', { base: '--all...' });
  expect(changes).toContain('--output=x.ts');
  expect(changes).not.toContain('c.ts');
  const old = await engine.baselines.textOf(await engine.baselines.find('--all'), '--output=x.ts');
  expect(old.text).toBe('export const x = 1;');
  expect(fs.existsSync(output)).toBe(false);
});
