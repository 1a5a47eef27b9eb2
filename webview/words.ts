// How the graph's vocabulary reads on screen.
import type { EdgeKind, Source } from '../src/model/graph';
import type { Card, Evidence, Subject } from '../src/queries/views/picture';

const TYPE_NAMES: Partial<Record<Card['type'], string>> = { route: 'screen', api: 'endpoint', entity: 'table' };

export const VIEW_NAMES: Record<Subject['kind'], string> = {
  overview: 'Overview',
  neighbourhood: 'Focus',
  impact: 'Impact',
  flow: 'Flow',
  diff: 'Diff',
};

export function typeName(type: Card['type']): string {
  return TYPE_NAMES[type] ?? type;
}

export function kindName(kind: EdgeKind): string {
  return kind.replace('_', ' ');
}

export function sourceText({ file, line }: Source): string {
  return `${file}:${line}`;
}

export function doubtText({ confidence, reason }: Evidence): string | undefined {
  return confidence === undefined ? undefined : `confidence ${confidence}: ${reason}`;
}

export function evidenceText(evidence: Evidence): string {
  const { from, kind, to, source } = evidence;
  return [`${from} ${kindName(kind)} ${to}`, doubtText(evidence), sourceText(source)].filter(Boolean).join('\n');
}
