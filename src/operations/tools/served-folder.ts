// Runs an agent's tool calls on live engines. It reads only inside the folders that it was given.
import fs from 'node:fs/promises';
import path from 'node:path';
import { Engine } from '../../engine/engine';
import { UserError } from '../../model/errors';
import { warmUpQuestions } from '../../queries/warm-up';
import { toProjectPath } from '../../workspace/paths';
import { catalog } from '../catalog';
import { failureMessage } from '../failure';
import { code } from '../markdown/text';
import { answerFresh, checkInput } from '../operation';
import { versionedSources } from '../source';
import { toolInput } from './definitions';
import { failedCall, outsideError, type ToolCall, type ToolResult } from './tool-call';

/** Prepares a watching engine for an agent's further questions. */
export function warmUpTools(engine: Engine): Promise<void> {
  return engine.inSpareTime((graph) => warmUpQuestions(graph, versionedSources(engine)));
}

/** One folder, and the subfolders that were asked for as projects of their own. */
export class ServedFolder {
  private readonly engines = new Map<string, Promise<Engine>>();

  /** `root` is a real path. `shared` is its engine, where the editor owns and watches that. */
  constructor(
    private readonly root: string,
    private readonly log: (line: string) => void,
    private readonly shared?: Engine,
  ) {}

  /** Never rejects. */
  async call({ tool, input }: ToolCall): Promise<ToolResult> {
    try {
      const operation = catalog.find((listed) => listed.tool === tool);
      if (!operation) throw new UserError(`There is no tool ${code(tool)}.`);
      checkInput(toolInput(operation), input);
      const folder = await this.resolve(input.projectDir);
      const engine = await this.engineFor(folder);
      const answer = await answerFresh(operation, engine, input).finally(() => setImmediate(() => this.watch(folder)));
      return { text: answer.markdown(), isError: false };
    } catch (error) {
      return failedCall(error);
    }
  }

  /** Closes the engines that it has opened. A later call opens them again. */
  async close(): Promise<void> {
    const engines = [...this.engines.values()];
    this.engines.clear();
    // Only a live engine saves as it closes, and a client may leave before the watching has begun.
    const finish = (engine: Engine): Promise<void> => engine.watch().finally(() => engine.close());
    await Promise.allSettled(engines.map((engine) => engine.then(finish)));
  }

  /** Watching keeps the files on disk current. No answer relies on it or waits for it: each one refreshes first. */
  private async watch(folder: string): Promise<void> {
    try {
      const own = await this.engines.get(folder);
      await own?.watch();
      const engine = folder === this.root ? (this.shared ?? own) : own;
      if (engine) await warmUpTools(engine);
    } catch (error) {
      this.log(failureMessage(error));
    }
  }

  private async engineFor(folder: string): Promise<Engine> {
    if (this.shared && folder === this.root) return this.shared;
    let engine = this.engines.get(folder);
    if (!engine) {
      this.engines.set(folder, (engine = Engine.open(folder, { log: this.log })));
      engine.catch(() => this.engines.delete(folder));
    }
    return engine;
  }

  private async resolve(projectDir = '.'): Promise<string> {
    const asked = path.resolve(this.root, projectDir);
    if (asked === this.root) return asked;
    // Before any look at the disk, so that the answer does not tell what exists elsewhere; and again behind links.
    if (toProjectPath(this.root, asked) === undefined) throw outsideError(projectDir, [this.root]);
    const folder = await fs.realpath(asked).catch(() => {
      throw new UserError(`There is no folder ${code(projectDir)} in ${code(this.root)}.`);
    });
    if (toProjectPath(this.root, folder) === undefined) throw outsideError(projectDir, [this.root]);
    return folder;
  }
}
