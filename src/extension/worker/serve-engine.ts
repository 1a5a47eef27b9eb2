// Answers the editor's requests from one live engine.
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Engine } from '../../engine/engine';
import { UserError } from '../../model/errors';
import type { EngineEvents, EngineRequests, Progress } from '../../operations/protocol';
import { ServedFolder } from '../../operations/tools/served-folder';
import { resolveTarget } from '../../queries/resolve-target';
import { search } from '../../queries/search';
import { drawView } from '../../queries/views/draw';
import { messageOf } from '../../store/failures';
import { LastLenses } from './last-lenses';
import { prepareQueries, serveEditor } from './serve-editor';
import { baselineGraph, serveHistory } from './serve-history';

/** A watcher's start keeps the thread busy for a second or so, and then looks at the folder again. Lenses go first. */
const HEAD_START_MS = 1000;
/** So does a large diff. After a change it waits for the editor, which asks for lenses a quarter of a second late. */
const DIFF_DELAY_MS = 500;

/** A message for every file would pile up before a busy host, which then takes them all in one stretch. */
function inWholePercents(report: (progress: Progress) => void): (progress: Progress) => void {
  let latest = '';
  return (progress) => {
    const step = `${progress.phase} ${Math.floor((100 * progress.done) / (progress.total || 1))}`;
    if (step !== latest) report(progress);
    latest = step;
  };
}

export function serveEngine(folder: string, host: () => EngineEvents): EngineRequests {
  let opening: Promise<Engine> | undefined;
  /** Fails for as long as the latest look at the folder has: an empty or stale graph is no answer. */
  let indexed: Promise<Engine> | undefined;
  const lastLenses = new LastLenses();
  let served: ServedFolder | undefined;
  let headStart: NodeJS.Timeout | undefined;
  let changedAt = -Infinity;
  let updates: Promise<unknown> = Promise.resolve();

  async function open(): Promise<Engine> {
    opening ??= Engine.open(folder, {
      onProgress: inWholePercents((progress) => host().progress(progress)),
      onState: (state) => host().state(state),
      onChange() {
        changedAt = performance.now();
        host().changed();
      },
      log: (line) => host().log(line),
    });
    opening.catch(() => (opening = undefined));
    return opening;
  }

  async function ready(): Promise<Engine> {
    if (!indexed) throw new UserError('The folder has not been indexed yet.');
    return (await Promise.all([indexed, updates]))[0];
  }

  async function readyToCompare(): Promise<Engine> {
    await ready();
    await pause(Math.max(0, changedAt + DIFF_DELAY_MS - performance.now()));
    return ready();
  }

  /** The engine reports a failure to watch as its state. */
  function watch(engine: Engine): void {
    clearTimeout(headStart);
    engine.watch().catch((error) => host().log(`Watching failed: ${messageOf(error)}`));
  }

  return {
    ...serveEditor(ready, lastLenses),
    ...serveHistory(ready, readyToCompare),
    async index() {
      const work = open().then(async (engine) => ({ engine, result: await engine.refresh() }));
      indexed = work.then(({ engine }) => engine);
      const [engine, { result }] = await Promise.all([indexed, work]);
      const { files, parsed, nodes, edges, problems, milliseconds } = result;
      host().log(`${files} files (${parsed} parsed), ${nodes} nodes, ${edges} edges in ${Math.round(milliseconds)} ms`);
      for (const { file, line, message } of problems) host().log(`${file}:${line ?? 1}: ${message}`);
      if (!(await lastLenses.load(engine))) prepareQueries(engine.graph);
      clearTimeout(headStart);
      headStart = setTimeout(watch, HEAD_START_MS, engine);
      return { files, nodes, edges };
    },
    async update(files) {
      const update = ready().then((engine) => engine.update(files.map((file) => path.join(engine.root, file))));
      // The caller and the status bar hear of a failure; later questions need not fail with it.
      updates = update.catch(() => undefined);
      await update;
    },
    async picture(view) {
      const { subject } = view;
      const engine = await (subject.kind === 'diff' ? readyToCompare() : ready());
      const before = subject.kind === 'diff' ? await baselineGraph(engine, subject.snapshot) : undefined;
      return drawView(engine.graph, view, before, engine.packageFolders());
    },
    search: async (query, options) => search((await ready()).graph, query, options),
    async resolveTarget(target) {
      const { graph, root } = await ready();
      return resolveTarget(graph, target, root);
    },
    async saveEmptyGraph(options) {
      const engine = await ready();
      await engine.persist(options);
      return (await engine.readiness()).state !== 'stale';
    },
    async callTool(call) {
      const engine = await open();
      return (served ??= new ServedFolder(engine.root, (line) => host().log(line), engine)).call(call);
    },
    async close() {
      const engine = await opening;
      // Only an engine that watches writes what it owes when it closes.
      if (engine && headStart) watch(engine);
      if (engine) await lastLenses.save(engine);
      await Promise.all([served?.close(), engine?.close()]);
    },
  };
}
