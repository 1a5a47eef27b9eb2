// The `context` operation and its Markdown.
import * as z from 'zod';
import { unique } from '../../model/collections';
import { context, type Context, type ContextSymbol } from '../../queries/context';
import { counted } from '../../queries/results';
import { fenced } from '../markdown/excerpt';
import { siteList } from '../markdown/gaps';
import { charactersFor, list, paging } from '../markdown/report';
import { code, evidence, nameOf, prose, some, type NameById } from '../markdown/text';
import { defineOperation, type EngineContext } from '../operation';
import { sourceReader } from '../source';

const LONGEST_QUESTION = 1000;
const SHOWN_NAMES = 6;

function heading(symbol: ContextSymbol): string {
  const { type, file, line, endLine } = symbol;
  const span = line === undefined ? '' : `:${line}${endLine && endLine !== line ? `-${endLine}` : ''}`;
  return `${nameOf(symbol)} (${type})${type === 'file' || file === undefined ? '' : ` at ${code(file + span)}`}`;
}

function withSource(symbol: ContextSymbol, nameIn: NameById): string {
  const steps = symbol.steps.map((step) => `- ${evidence(step, nameIn)}`);
  return [`### ${heading(symbol)}`, ...steps, ...(symbol.excerpt!.length > 0 ? [fenced(symbol.excerpt!)] : [])].join(
    '\n',
  );
}

function withoutSource(symbol: ContextSymbol, nameIn: NameById): string {
  const [step] = symbol.steps;
  if (!step || (symbol.role !== 'caller' && symbol.role !== 'callee')) return heading(symbol);
  const isDoubtful = symbol.steps.some(({ confidence = 1 }) => confidence < 1);
  const isUpwards = symbol.role === 'caller';
  const start = isUpwards === (step.kind === 'overrides') ? step.from : step.to;
  return `${heading(symbol)}, ${isDoubtful ? 'probably ' : ''}${isUpwards ? 'uses' : 'used by'} ${nameIn(start)}`;
}

function summaryOf(data: Context): string[] {
  const { symbols, matching, unknownNames, missing, neighbours, direction, unresolved, isStructural } = data;
  const seeds = symbols.filter(({ role }) => role === 'named' || role === 'match');
  const among = seeds[0]?.role === 'match' ? `, the best of ${matching} that hold a word of the question` : '';
  const [noun, plural] = direction === 'callers' ? ['direct user'] : ['direct dependency', 'direct dependencies'];
  const sentences = [
    symbols.length === 0
      ? 'Nothing in the code matches.'
      : `${counted(symbols.length, 'symbol')} around ${some(unique(seeds.map(nameOf)), SHOWN_NAMES, String)}${among}.`,
    neighbours &&
      `**${unresolved.length > 0 ? 'At least ' : ''}${counted(neighbours.count, noun, plural)}** of ${some(neighbours.of, SHOWN_NAMES, nameOf)}.`,
    ...data.ambiguous.map(
      ({ name, candidates }) =>
        `**${code(name)} could be any of ${candidates.length} symbols**, so ask again with one: ${some(candidates, SHOWN_NAMES, code)}.`,
    ),
    unknownNames.length > 0 && `No symbol is named exactly ${some(unknownNames, SHOWN_NAMES, code)}.`,
    missing.length > 0 && `In no source file: ${some(missing, SHOWN_NAMES, code)}.`,
    symbols.length > 0 && 'Excerpts skip lines where their numbers jump.',
  ];
  const advice =
    '**A plain text search, such as grep, will serve better**: this question is not about the structure of the code.';
  return [...(isStructural ? [] : [advice]), sentences.filter(Boolean).join(' ')];
}

export const contextOperation = defineOperation({
  command: 'context',
  tool: 'get_context',
  isListed: true,
  description:
    'The code that answers a question: the relevant symbols, how they connect, and their source. Start here.',
  input: z.object({
    question: z
      .string()
      .trim()
      .min(1)
      .max(LONGEST_QUESTION)
      .describe('In words or as names, e.g. "callers of saveOrder"'),
    budgetTokens: paging.shape.budgetTokens,
  }),
  positionals: ['question'],
  query: ({ graph, engine: { root } }: EngineContext, { question, budgetTokens }) =>
    context(graph, question, sourceReader(graph, root), charactersFor(budgetTokens), root),
  report(data, nameIn) {
    const shown = data.symbols.filter(({ excerpt }) => excerpt);
    return {
      summary: [`# ${prose(data.question)}`, ...summaryOf(data)],
      lists: [
        { title: 'Code, seeds first', length: shown.length, line: (i) => withSource(shown[i]!, nameIn) },
        list('Also relevant', data.symbols.slice(shown.length), (symbol) => withoutSource(symbol, nameIn)),
        siteList('Unresolved references that could hide more', data.unresolved),
      ],
    };
  },
});
