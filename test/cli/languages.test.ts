// What users ask of every language, through the built command: impact, search, changes and diff.
import { describe, expect, test } from 'vitest';
import { commitAll, folderWith, storedGraph, write } from '../support/disk';
import { parseArchive } from '../support/project';
import { throughline } from './built';
import { SAMPLES } from './language-samples';

describe.each(Object.entries(SAMPLES))('%s', (_language, archive) => {
  const files = Object.fromEntries(parseArchive(archive).files);
  const pathWith = (text: string) => Object.keys(files).find((path) => files[path].includes(text));
  const [source, rightTest] = [pathWith('41'), pathWith('checks_add')];
  const asJson = (dir, ...args) => JSON.parse(throughline([...args, '--json'], dir).stdout);
  const edgesOf = (given) => {
    const dir = folderWith(given);
    throughline(['index'], dir);
    const { edges, detail } = storedGraph(dir);
    return { edges: [...edges, ...detail.edges], problems: detail.problems };
  };

  test('an edit is found, with its impact and the one test that reaches it', () => {
    const dir = folderWith(files);
    commitAll(dir);
    const line = files[source].split('\n').findIndex((text) => text.includes('41')) + 1;
    const { target, affected } = asJson(dir, 'impact', `${source}:${line}`);
    expect(affected.map(({ file }) => file)).toContain(rightTest);
    expect(throughline(['search', 'add', '--json'], dir).stdout).toContain(target.id);
    write(dir, { [source]: files[source].replace('41', '42') });
    expect(throughline(['changes', '--tests'], dir).stdout).toBe(`${rightTest}\n`);
    write(dir, { [source]: files[source].replace(/\badd\b/i, 'Plus') });
    expect(throughline(['diff', 'HEAD'], dir).stdout).toContain('Plus');
  });

  test('a syntax error is named, and costs no other declaration', () => {
    const { edges, problems } = edgesOf({ ...files, [source]: files[source].replace('41', '((41') });
    expect(problems).toMatchObject([{ file: source, message: expect.stringContaining('syntax error') }]);
    expect(edges.filter(({ kind }) => kind === 'invokes').map(({ to }) => to)).toContainEqual(
      expect.stringMatching(/sub$/i),
    );
  });

  test('5,000 nested brackets cost that file', () => {
    const nested = `${'('.repeat(5000)}41${')'.repeat(5000)}`;
    const { problems } = edgesOf({ ...files, [source]: files[source].replace('41', nested) });
    expect(problems).toEqual([{ file: source, message: 'not read: it is nested too deeply' }]);
  });
});
