// What an operation is, and the one way to run it. Adapters know this and the catalog, and no query.
import * as z from 'zod';
import type { Engine, IndexResult } from '../engine/engine';
import { Blocked, failed } from '../engine/readiness';
import type { Graph } from '../graph/graph';
import { UserError } from '../model/errors';
import type { Problem } from '../model/graph';
import { sortedProblems } from '../queries/doubts';
import { problemList } from './markdown/gaps';
import { paging, renderReport, type Report } from './markdown/report';
import { code, nameOf, type NameById } from './markdown/text';

/** All that most operations need. `root` lets an absolute path be a target. */
export interface GraphContext {
  graph: Graph;
  root?: string;
  /** Where a path leads in the project, through links. */
  projectPath?(absolutePath: string): string | undefined;
  /** Of the refresh that came before the operation. */
  refreshed?: IndexResult;
}

export interface EngineContext extends GraphContext {
  engine: Engine;
  refreshed: IndexResult;
  /** An input may name a file outside the project: true for a person at a shell, never for an agent's tool. */
  mayReadAnywhere: boolean;
}

export interface Operation<Context = EngineContext, Input extends z.ZodObject = z.ZodObject, Data = object> {
  command: string;
  tool: string;
  /** Whether the MCP server lists it without `--tools all`. */
  isListed: boolean;
  description: string;
  input: Input;
  /** The fields of `input` that the CLI takes as arguments, in order; the others are options. */
  positionals: string[];
  /** Whether a lone word that names a folder is this operation's argument all the same. `root` is the current folder. */
  claims?(word: string, root: string): boolean | Promise<boolean>;
  /** The text fields that the CLI reads from a file. */
  fileInputs?: string[];
  /** A flag by which the CLI prints bare lines for a pipe, and `notes` to standard error. */
  plain?: { flag: string; description: string; print(data: Data): { lines: string[]; notes: string[] } };
  /** It has something true to say of a folder without source files. Any other is blocked there. */
  answersWhenEmpty?: boolean;
  /** For a check: it found something, and the CLI exits with 1. */
  hasFailed?(data: Data): boolean;
  query(context: Context, input: z.infer<Input>): Data | Promise<Data>;
  report(data: Data, nameIn: NameById): Report;
}

export interface Answer<Data> {
  /** Never cut. */
  data: Data & { problems: Problem[] };
  markdown(): string;
}

/** The input does not fit the operation's schema. */
export class UsageError extends UserError {}

/** For type inference only. */
export function defineOperation<Input extends z.ZodObject, Data extends object, Context = GraphContext>(
  operation: Operation<Context, Input, Data>,
): Operation<Context, Input, Data> {
  return operation;
}

export function fullInput(operation: Pick<Operation, 'input'>): z.ZodObject {
  return operation.input.extend(paging.shape);
}

export function checkInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.infer<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new UsageError(
    result.error.issues
      .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
      .join('\n'),
  );
}

/** Answers from the graph as it is. */
export async function answer<Context extends GraphContext, Input extends z.ZodObject, Data extends object>(
  operation: Operation<Context, Input, Data>,
  context: Context,
  input: unknown,
): Promise<Answer<Data>> {
  const page = checkInput(paging, input);
  const problems = context.refreshed?.problems ?? sortedProblems(context.graph);
  const data = await operation.query(context, checkInput(operation.input, input));
  return {
    data: { ...data, problems },
    markdown() {
      const { summary, lists } = operation.report(data, (id) => {
        const node = context.graph.node(id);
        return node ? nameOf(node) : code(id);
      });
      return renderReport({ summary, lists: [...lists, problemList(problems)] }, page);
    },
  };
}

/** Brings the index up to date, then answers. Throws `Blocked` where it cannot. */
export async function answerFresh(
  operation: Operation,
  engine: Engine,
  input: unknown,
  { mayReadAnywhere = false } = {},
): Promise<Answer<object>> {
  const refreshed = await engine.refresh().catch((cause) => {
    throw new Blocked(failed(cause), { cause });
  });
  const readiness = await engine.readiness();
  if (readiness.state !== 'fresh' && !operation.answersWhenEmpty) throw new Blocked(readiness);
  const context: EngineContext = {
    engine,
    refreshed,
    mayReadAnywhere,
    root: engine.root,
    projectPath: (path) => engine.projectPath(path),
    // Lazy: an index that finds nothing changed never has to decode the cache.
    get graph() {
      return engine.graph;
    },
  };
  return answer(operation, context, input);
}
