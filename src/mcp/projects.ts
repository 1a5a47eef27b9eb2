// The live engines of one server. It reads only inside the folder that it was started on.
import fs from 'node:fs/promises';
import path from 'node:path';
import { Engine } from '../engine/engine';
import { UserError } from '../model/errors';
import { code } from '../operations/markdown/text';

function isInside(folder: string, other: string): boolean {
  const relative = path.relative(folder, other);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

export class Projects {
  private readonly engines = new Map<string, Promise<Engine>>();

  private constructor(
    private readonly givenRoot: string,
    private readonly realRoot: string,
  ) {}

  /** Fails at once for a missing folder, but indexes nothing until the first question. */
  static async open(dir: string): Promise<Projects> {
    const engine = await Engine.open(dir);
    const projects = new Projects(path.resolve(dir), await fs.realpath(dir));
    projects.engines.set(projects.realRoot, Promise.resolve(engine));
    return projects;
  }

  async engineFor(projectDir = '.'): Promise<Engine> {
    const folder = await this.resolve(projectDir);
    let engine = this.engines.get(folder);
    if (!engine) {
      this.engines.set(folder, (engine = Engine.open(folder)));
      engine.catch(() => this.engines.delete(folder));
    }
    return engine;
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.engines.values()].map(async (engine) => (await engine).close()));
  }

  private async resolve(projectDir: string): Promise<string> {
    const outside = new UserError(
      `${code(projectDir)} is outside ${code(this.givenRoot)}, which this server was started on.`,
    );
    const asked = path.resolve(this.givenRoot, projectDir);
    // Before any look at the disk, so that the answer does not tell what exists elsewhere; and again behind links.
    if (!isInside(this.givenRoot, asked) && !isInside(this.realRoot, asked)) throw outside;
    const folder = await fs.realpath(asked).catch(() => {
      throw new UserError(`There is no folder ${code(projectDir)} in ${code(this.givenRoot)}.`);
    });
    if (!isInside(this.realRoot, folder)) throw outside;
    return folder;
  }
}
