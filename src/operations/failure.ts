import { UserError } from '../model/errors';
import { printableLines } from './markdown/text';

/** What an adapter tells the user of any failure: a message, and never a stack trace. */
export function failureMessage(error: unknown): string {
  const message = printableLines(error instanceof Error ? error.message : String(error));
  return error instanceof UserError ? message : `Throughline failed: ${message}`;
}
