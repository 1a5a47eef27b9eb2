// The `verify` operation and its Markdown.
import * as z from 'zod';
import type { Audit } from '../../engine/verifier';
import { UserError } from '../../model/errors';
import { goldFailures } from '../../queries/gold';
import { flaws } from '../../queries/integrity';
import { counted } from '../../queries/results';
import { readGoldQueries } from '../gold-queries';
import { list } from '../markdown/report';
import { prose } from '../markdown/text';
import { defineOperation, type EngineContext } from '../operation';

interface Verification {
  passed: boolean;
  failures: Audit & { goldQueries: string[] };
  goldQueries: number;
  /** With `repair`: what was wrong before the rebuild. */
  repaired?: string[];
}

const CHECKS = {
  integrity: 'Integrity',
  cleanBuild: 'The index against a clean build',
  stored: 'graph.json against a clean build',
  goldQueries: 'Gold queries',
};

async function verify({ engine }: EngineContext, { repair = false }): Promise<Verification> {
  const gold = readGoldQueries(engine.root);
  const found = await engine.audit({ repair });
  const { graph, fingerprint } = engine;
  const failures = {
    ...(repair ? { integrity: flaws(graph), cleanBuild: [], stored: [] } : found),
    goldQueries: gold.flatMap((query) => goldFailures(graph, query)),
  };
  const count = Object.values(failures).flatMap((found) => found ?? []).length;
  if (repair) {
    await engine.persist({ rewrite: true });
    if (engine.writeError) throw new UserError(engine.writeError);
  }
  await engine.recordVerdict(count, fingerprint);
  const repaired = repair ? [...found.cleanBuild, ...(found.stored ?? [])] : undefined;
  return { passed: count === 0, failures, goldQueries: gold.length, repaired };
}

export const verifyOperation = defineOperation({
  command: 'verify',
  tool: 'verify_graph',
  isListed: false,
  description:
    "Check the graph's integrity, compare it with a clean build, and run the gold queries of throughline.json.",
  input: z.object({ repair: z.boolean().optional().describe('Replace the index with the clean build') }),
  positionals: [],
  query: verify,
  hasFailed: ({ passed }) => !passed,
  report({ passed, failures, goldQueries, repaired }) {
    const checks = Object.entries(CHECKS).map(([key, title]) => ({
      title,
      found: failures[key as keyof typeof CHECKS],
    }));
    const outcomeOf = ({ title, found }: (typeof checks)[number]): string => {
      if (!found) return `- ${title}: not compared, since it could not be brought up to date`;
      const outcome = found.length > 0 ? `**${counted(found.length, 'failure')}**` : 'passed';
      if (title !== CHECKS.goldQueries) return `- ${title}: ${outcome}`;
      return goldQueries > 0 ? `- ${title} (${goldQueries}): ${outcome}` : `- ${title}: none in \`throughline.json\``;
    };
    const isRepairable = failures.cleanBuild.length + (failures.stored?.length ?? 0) > 0;
    return {
      summary: [
        `# Verification ${passed ? 'passed' : 'failed'}`,
        ...(repaired ? [`The index was rebuilt, which repaired ${counted(repaired.length, 'fault')}.`] : []),
        checks.map(outcomeOf).join('\n'),
        ...(isRepairable ? ['`verify --repair` (`verify_graph` with `repair`) rebuilds the index.'] : []),
      ],
      lists: [
        ...checks.map(({ title, found }) => list(title, found ?? [], prose)),
        list('Repaired', repaired ?? [], prose),
      ],
    };
  },
});
