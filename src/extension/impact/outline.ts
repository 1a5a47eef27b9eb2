// The rows of one target's impact: groups, their entries a page at a time, and each entry's chain of evidence.
import * as vscode from 'vscode';
import type { ImpactOutline } from '../../queries/impact-outline';
import type { Project } from '../project';
import { affectedRow, gapRow, stepRows, targetRow, type Row } from './rows';

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
const GROUPS = [
  ['screens', 'Screens', 'browser'],
  ['endpoints', 'Endpoints', 'plug'],
  ['tests', 'Tests', 'beaker'],
  ['code', 'Code', 'code'],
] as const;
/** No answer of the worker is larger, so that a huge impact cannot stall the extension host. */
const PAGE = 100;
/** A longer group starts folded, or it would push the others out of sight. */
const MOST_UNFOLDED = 10;

/** Past one page, the rest is a row that unfolds the next. */
function paged(
  id: string,
  total: number,
  load: (start: number, end: number) => Promise<Row[]>,
  start = 0,
): () => Promise<Row[]> {
  const end = start + PAGE;
  return async () => {
    const rows = await load(start, end);
    if (total <= end) return rows;
    const children = paged(id, total, load, end);
    return [...rows, { id: `${id}\n${end}`, label: `${total - end} more`, collapsibleState: Collapsed, children }];
  };
}

export function outlineRows(project: Project, outline: ImpactOutline): Row[] {
  const target = outline.target.id;
  const root = `${project.id}\n${target}`;
  const section = (
    label: string,
    icon: string,
    total: number,
    load: (id: string, start: number, end: number) => Promise<Row[]>,
  ): Row => {
    const id = `${root}\n${label}`;
    const children = paged(id, total, (start, end) => load(id, start, end));
    const collapsibleState = total > MOST_UNFOLDED ? Collapsed : Expanded;
    return { id, label, description: String(total), iconPath: new vscode.ThemeIcon(icon), collapsibleState, children };
  };
  const groups = GROUPS.filter(([group]) => outline.summary[group] > 0).map(([group, label, icon]) =>
    section(label, icon, outline.summary[group], async (id, start, end) =>
      ((await project.engine.affectedRows(target, group, start, end)) ?? []).map((node) => {
        const row = affectedRow(project, id, node);
        const children = async (): Promise<Row[]> =>
          stepRows(project, row.id, node.id, (await project.engine.chainOf(target, node.id)) ?? []);
        return { ...row, children };
      }),
    ),
  );
  const gaps = section('Could hide more', 'warning', outline.gaps, async (id, start, end) =>
    ((await project.engine.gapRows(target, start, end)) ?? []).map((gap, i) =>
      gapRow(project, `${id}\n#${start + i}`, gap),
    ),
  );
  return [
    targetRow(project, root, outline),
    ...groups,
    ...(outline.gaps > 0 ? [{ ...gaps, collapsibleState: Collapsed }] : []),
  ];
}
