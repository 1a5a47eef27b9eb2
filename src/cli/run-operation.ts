// Runs one operation for the command line: answers go to standard output, everything else to standard error.
import { Engine } from '../engine/engine';
import { printableLines } from '../operations/markdown/text';
import { answerFresh, type Operation } from '../operations/operation';
import { TargetError } from '../operations/target';

const PHASES = { scan: 'Scanning', parse: 'Parsing', link: 'Linking' };

function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

export function printJson(data: object): void {
  process.stdout.write(`${printableLines(JSON.stringify(data, undefined, process.stdout.isTTY ? 2 : undefined))}\n`);
}

export async function runOperation(operation: Operation, dir: string, input: object, asJson: boolean): Promise<void> {
  const engine = await Engine.open(dir, {
    onProgress: ({ phase, done, total }) => showProgress(`${PHASES[phase]}${total > 0 ? ` ${done}/${total}` : ''}`),
  });
  // The index is worth keeping even if the question was wrong, and an answer stands even if it cannot be kept.
  const keepIndex = async (): Promise<void> => {
    await engine.persist();
    if (engine.writeError) console.error(printableLines(engine.writeError));
  };
  try {
    const answer = await answerFresh(operation, engine, input, { mayReadAnywhere: true }).finally(() =>
      showProgress(''),
    );
    if (asJson) printJson(answer.data);
    else process.stdout.write(`${answer.markdown()}\n`);
    await keepIndex();
  } catch (error) {
    if (error instanceof TargetError) await keepIndex();
    throw error;
  } finally {
    await engine.close();
  }
}
