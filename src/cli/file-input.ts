// An option whose value is the text of a file, or of standard input.
import { createReadStream } from 'node:fs';
import { UserError } from '../model/errors';
import { DIFF_TOO_LARGE, MAX_DIFF_BYTES } from '../workspace/parse-diff';

export async function readFileInput(name: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of name === '-' ? process.stdin : createReadStream(name)) {
      chunks.push(chunk);
      if ((size += chunk.length) > MAX_DIFF_BYTES) break;
    }
  } catch (error) {
    throw new UserError(`The file ${JSON.stringify(name)} cannot be read (${(error as NodeJS.ErrnoException).code}).`);
  }
  if (size > MAX_DIFF_BYTES) throw new UserError(DIFF_TOO_LARGE);
  const text = Buffer.concat(chunks).toString();
  if (text.slice(0, 8).includes('\0'))
    throw new UserError(
      'The diff is binary, or UTF-16 and not UTF-8. In PowerShell, write it with `git diff --output=FILE`.',
    );
  return text;
}
