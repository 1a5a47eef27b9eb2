// The MCP server alone, as the editor starts it: `[--editor NOTES] [--tools all] FOLDER…`.
import { parseArgs } from 'node:util';
import { UserError } from '../model/errors';
import { failureMessage } from '../operations/failure';
import { serve } from './serve';

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { editor: { type: 'string' }, tools: { type: 'string' } },
  });
  if (!['default', 'all', undefined].includes(values.tools)) throw new UserError('--tools takes `default` or `all`.');
  await serve(positionals, { all: values.tools === 'all', editorNotes: values.editor });
}

main().catch((error) => {
  console.error(failureMessage(error));
  process.exitCode = 1;
});
