// The `status` operation and its Markdown.
import * as z from 'zod';
import type { IndexResult } from '../../engine/engine';
import type { Readiness } from '../../engine/readiness';
import type { Trust } from '../../engine/verifier';
import { counted } from '../../queries/results';
import { status, type Status } from '../../queries/status';
import { siteList } from '../markdown/gaps';
import { code, nodeCounts, tallies } from '../markdown/text';
import { defineOperation, type EngineContext } from '../operation';

function callSummary({ resolved, unresolved, external, resolvedShare }: Status['calls']): string {
  if (resolvedShare === undefined) return `No call ends in the project; ${external} go to libraries or the runtime.`;
  // Rounded down: 100% means all.
  const percent = Math.floor(resolvedShare * 1000) / 10;
  return `**${percent}% of calls are resolved**: ${resolved} of ${resolved + unresolved}. Another ${external} go to libraries or the runtime.`;
}

type ScopedReadiness = Readiness & Pick<IndexResult, 'found' | 'scope' | 'earlierScope'>;

const HEALED = {
  fresh: '',
  stale: ' It was stale, and has been brought up to date.',
  empty: ' It has just been built.',
};

function readinessSummary({ state, reason, requiredAction, found, scope, earlierScope }: ScopedReadiness): string {
  const why = state === 'fresh' ? HEALED[found] : ` Questions are blocked. ${reason} ${requiredAction}`;
  return `Readiness: **${state}**.${why} Scope: ${code(scope)}${earlierScope ? `, changed from ${code(earlierScope)}` : ''}.`;
}

function trustSummary({ state, at, failures = 0 }: Trust): string {
  const detail = {
    unverified: '`verify` has not been run',
    verified: `\`verify\` passed on these very files at ${at}`,
    outdated: `\`verify\` passed at ${at}, and files or Throughline have changed since`,
    failed: `\`verify\` found ${counted(failures, 'failure')} at ${at}`,
  };
  return `Trust: **${state}**: ${detail[state]}.`;
}

export const statusOperation = defineOperation({
  command: 'status',
  tool: 'get_status',
  isListed: false,
  description:
    'Readiness and trust, what the graph holds, the share of calls that are resolved, and what could not be read.',
  input: z.object({}),
  positionals: [],
  answersWhenEmpty: true,
  async query({ engine, refreshed: { found, scope, earlierScope } }: EngineContext) {
    const readiness: ScopedReadiness = { ...(await engine.readiness()), found, scope, earlierScope };
    return { readiness, trust: await engine.trust(), ...status(engine.graph) };
  },
  report: (data) => ({
    summary: [
      `# Status: ${data.nodes} nodes, ${data.edges} edges`,
      readinessSummary(data.readiness),
      trustSummary(data.trust),
      ...(data.nodes > 0 ? [callSummary(data.calls), nodeCounts(data.nodesByType)] : []),
      ...(data.edges > 0 ? [`Edges: ${tallies(data.edgesByKind)}.`] : []),
    ],
    lists: [
      siteList('Unresolved requests', data.unresolvedRequests),
      siteList('Unresolved imports', data.unresolvedImports),
      siteList('Lines that were followed only up to a limit', data.pastLimits),
    ],
  }),
});
