// The Markdown of `changes`.
import { groupBy } from '../../model/collections';
import type { Changes } from '../../queries/changes';
import type { SelectedTest } from '../../queries/changes/select-tests';
import { counted } from '../../queries/results';
import { impactLists, totals } from './impact';
import { list, type Report } from './report';
import { code, described, evidence, nameOf, prose, some, type NameById } from './text';

export interface ChangesAnswer extends Changes {
  source: { isApplied: boolean } | { base: string; commit: string; isSubfolder: boolean };
}

const SHOWN_FILES = 5;
const ONLY_THIS_FOLDER = 'Files of the repository above this folder, such as a shared lock file, were not compared.';

function testLine({ file, reason, cause = '' }: SelectedTest, nameIn: NameById): string {
  const why = {
    changed: 'is changed',
    reaches: `reaches ${nameIn(cause)}`,
    loads: `loads top-level code that depends on ${nameIn(cause)}`,
    unresolved: `may reach ${nameIn(cause)} by a call that is not resolved`,
    unseen: 'may reach the change in a way that the graph does not see',
    widened: `for ${code(cause)}`,
  };
  return `${code(file)} ${why[reason]}`;
}

/** What a reader of the bare list of tests must know, as plain text. */
export function testNotes({ unjudged, source }: ChangesAnswer): string[] {
  const widening = unjudged.filter(({ widens }) => widens);
  return [
    ...(widening.length > 0
      ? [`Widened for files that the graph cannot judge: ${some(widening, SHOWN_FILES, ({ path }) => path)}.`]
      : []),
    ...('base' in source && source.isSubfolder ? [ONLY_THIS_FOLDER] : []),
  ];
}

function summaryOf(data: ChangesAnswer): string[] {
  const { files, changed, unjudged, tests, allTests, risk, summary } = data;
  if (files.length === 0) return ['No file is changed.'];
  const kinds = [...groupBy(changed, ({ change }) => change)].map(([change, some]) => `${some.length} ${change}`);
  const widening = unjudged.filter(({ widens }) => widens).length;
  const isKnown = widening === 0 || summary.total > 0;
  return [
    `**${counted(changed.length, 'symbol')} changed** in ${counted(files.length, 'file')}${kinds.length > 0 ? `: ${kinds.join(', ')}` : ''}.`,
    ...(changed.length > 0 && isKnown ? [totals(data, widening > 0 ? [counted(widening, 'unjudged file')] : [])] : []),
    `Risk: **${risk.level}**: ${risk.reasons.join('; ')}.`,
    allTests === 0
      ? 'The project has no test files.'
      : `**Run ${tests.length} of ${counted(allTests, 'test file')}**${widening > 0 ? `, widened for ${counted(widening, 'file')} that the graph cannot judge` : ''}.`,
  ];
}

export function changesReport(data: ChangesAnswer, nameInGraph: NameById): Report {
  const { source, changed, unjudged, tests, files } = data;
  // The graph on disk lacks what the change deleted, or what it has yet to add.
  const names = new Map(changed.map((node) => [node.id, nameOf(node)]));
  const nameIn: NameById = (id) => names.get(id) ?? nameInGraph(id);
  const title =
    'base' in source
      ? `since ${code(source.base)} (${source.commit.slice(0, 7)})`
      : `of the diff, ${source.isApplied ? 'which is applied' : 'if it is applied'}`;
  const changedLine = (node: Changes['changed'][number]): string =>
    `${node.change} ${node.type === 'file' && node.change !== 'added' && node.change !== 'deleted' ? `the top level of ${nameOf(node)}` : described(node)}`;
  return {
    summary: [
      `# Changes ${title}`,
      ...summaryOf(data),
      ...('base' in source && source.isSubfolder ? [ONLY_THIS_FOLDER] : []),
    ],
    lists: [
      list('Gone but still used', data.stillUsed, (step) => evidence(step, nameIn)),
      list('Changed symbols', changed, changedLine),
      list('Files that the graph cannot judge', unjudged, ({ path, reason }) => `${code(path)} ${prose(reason)}`),
      list(
        'Renamed files',
        files.filter(({ from }) => from),
        ({ from, path }) => `${code(from!)} to ${code(path)}`,
      ),
      list('Test files to run', tests, (test) => testLine(test, nameIn)),
      // The test files above stand for the affected tests.
      ...impactLists({ ...data, affected: data.affected.filter(({ group }) => group !== 'tests') }, nameIn),
    ],
  };
}
