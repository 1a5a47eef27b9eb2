// How each row of the impact tree looks. A row knows how to fetch its children; ids keep it unfolded across saves.
import path from 'node:path';
import * as vscode from 'vscode';
import type { NodeType, Source } from '../../model/graph';
import type { AffectedRow, Gap, ImpactOutline, NamedStep } from '../../queries/impact-outline';
import type { NodeRef } from '../../queries/results';
import { impactSummary } from '../../queries/views/wording';
import type { Project } from '../project';

export interface Target {
  project: Project;
  id: string;
}

export interface Row extends vscode.TreeItem {
  id: string;
  children?(): Promise<Row[]>;
  /** What "Show Impact" on the row is about. */
  target?: Target;
}

const ICONS: Partial<Record<NodeType, string>> = {
  route: 'browser',
  api: 'plug',
  component: 'symbol-misc',
  hook: 'symbol-event',
  context: 'symbol-namespace',
  controller: 'symbol-class',
  service: 'symbol-class',
  entity: 'database',
  type: 'symbol-interface',
};

function iconOf(type: NodeType): vscode.ThemeIcon {
  return new vscode.ThemeIcon(ICONS[type] ?? `symbol-${type}`);
}

/** A row that opens a line. The sidebar is narrow, so only the tooltip has the whole path. */
function located(project: Project, { file, line = 1 }: Partial<Source>, about: string, doubt = ''): Partial<Row> {
  const place = file === undefined ? [] : [file];
  const lines = (at: string[], ...rest: string[]): string[] =>
    [...rest, ...at.map((name) => `${name}:${line}`)].filter(Boolean);
  return {
    description: lines(
      place.map((name) => path.posix.basename(name)),
      doubt,
    ).join(' · '),
    tooltip: lines(place, about).join('\n'),
    command:
      file === undefined
        ? undefined
        : { title: 'Open', command: 'throughline.openSource', arguments: [project.id, { file, line }] },
  };
}

function doubtOf(confidence = 1): string {
  return confidence < 1 ? `${confidence} confidence` : '';
}

function nodeRow(project: Project, node: NodeRef, about: string, doubt?: string): Omit<Row, 'id'> {
  return { label: node.name, iconPath: iconOf(node.type), ...located(project, node, about, doubt) };
}

export function targetRow(project: Project, id: string, { target, summary, risk }: ImpactOutline): Row {
  const about = `${target.name} (${target.type})\n${impactSummary(summary)}\nRisk ${risk.level}: ${risk.reasons.join('; ')}`;
  return { id, ...nodeRow(project, target, about), iconPath: new vscode.ThemeIcon('target') };
}

export function affectedRow(project: Project, parent: string, node: AffectedRow): Row {
  const distance = node.depth === 1 ? 'direct' : `${node.depth} steps away`;
  const doubt = doubtOf(node.confidence);
  return {
    id: `${parent}\n${node.id}`,
    ...nodeRow(project, node, [`${node.name} (${node.type})`, distance, doubt].filter(Boolean).join(' · '), doubt),
    collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
    contextValue: 'affected',
    target: { project, id: node.id },
  };
}

const VERBS: Partial<Record<NamedStep['kind'], string>> = { has_member: 'holds' };

/** Each step goes on from where the one above ended, so it names only its far end. */
export function stepRows(project: Project, parent: string, start: string, chain: NamedStep[]): Row[] {
  let at = start;
  return chain.map((step, index) => {
    const verb = VERBS[step.kind] ?? step.kind.replace('_', ' ');
    const isForward = step.from === at;
    at = isForward ? step.to : step.from;
    const doubt = doubtOf(step.confidence);
    const sentence = `${step.fromName} ${verb} ${step.toName}`;
    return {
      id: `${parent}\n${index}`,
      label: isForward ? `${verb} ${step.toName}` : sentence,
      iconPath: new vscode.ThemeIcon(doubt ? 'question' : 'arrow-small-right'),
      ...located(project, step.source, doubt ? `${sentence}\n${doubt}: ${step.reason}` : sentence, doubt),
    };
  });
}

export function gapRow(project: Project, id: string, gap: Gap): Row {
  return { id, label: gap.text, ...located(project, gap, gap.text) };
}
