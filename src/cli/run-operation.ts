// Runs one operation for the command line: answers go to standard output, everything else to standard error.
import { Engine } from '../engine/engine';
import { printable, printableLines } from '../operations/markdown/text';
import { answerFresh, type Operation } from '../operations/operation';
import { TargetError } from '../operations/target';

type Format = 'markdown' | 'json' | 'plain';

const PHASES = { scan: 'Scanning', parse: 'Parsing', link: 'Linking' };

function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

export function printJson(data: object): void {
  process.stdout.write(`${printableLines(JSON.stringify(data, undefined, process.stdout.isTTY ? 2 : undefined))}\n`);
}

function printPlain({ lines, notes }: { lines: string[]; notes: string[] }): void {
  for (const note of notes) console.error(printable(note));
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

export async function runOperation(operation: Operation, dir: string, input: object, format: Format): Promise<void> {
  const engine = await Engine.open(dir, {
    onProgress: ({ phase, done, total }) => showProgress(`${PHASES[phase]}${total > 0 ? ` ${done}/${total}` : ''}`),
  });
  // The index is worth keeping even if the question was wrong, and an answer stands even if it cannot be kept.
  const keepIndex = async (): Promise<void> => {
    await engine.persist({ ifIdle: true });
    if (engine.writeError) console.error(printableLines(engine.writeError));
  };
  try {
    const answer = await answerFresh(operation, engine, input, { mayReadAnywhere: true }).finally(() =>
      showProgress(''),
    );
    if (format === 'json') printJson(answer.data);
    else if (format === 'plain') printPlain(operation.plain!.print(answer.data));
    else process.stdout.write(`${answer.markdown()}\n`);
    if (operation.hasFailed?.(answer.data)) process.exitCode = 1;
    await keepIndex();
  } catch (error) {
    if (error instanceof TargetError) await keepIndex();
    throw error;
  } finally {
    await engine.close();
  }
}
