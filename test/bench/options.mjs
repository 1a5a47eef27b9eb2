// The benchmark's command line.
import fs from 'node:fs';
import path from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { CHECKOUT } from './processes.mjs';

const ROWS = ['first', 'cli', 'save', 'export', 'queries', 'check', 'scale'];

/** npm runs a script in the package's folder, and INIT_CWD is where the user stood. */
const fromUser = (name) => path.resolve(process.env.INIT_CWD ?? '.', name);

function checked(convert, isValid, complaint) {
  return (text) => {
    const value = convert(text);
    if (!isValid(value)) throw new InvalidArgumentError(complaint);
    return value;
  };
}

const statOf = (name) => fs.statSync(name, { throwIfNoEntry: false });
const count = checked(Number, (n) => Number.isInteger(n) && n > 0, 'It takes a positive whole number.');
const folder = checked(fromUser, (name) => statOf(name)?.isDirectory(), 'That is not a folder.');
const file = checked(fromUser, (name) => statOf(name)?.isFile(), 'That is not a file.');
const rows = checked(
  (text) => text.split(','),
  (names) => names.every((name) => ROWS.includes(name)),
  `The rows are ${ROWS.join(', ')}.`,
);

export function readOptions() {
  const command = new Command('npm run bench --')
    .argument('[folder]', 'the project', folder, path.join(CHECKOUT, 'fixtures/shop'))
    .option('--rows <names>', `some of ${ROWS.join(',')}`, rows)
    .option('--codegraph <path>', "CodeGraph's command, to measure beside ours; needs GNU time", file)
    .option('--repeat <n>', 'runs of each short row', count, 5)
    .option('--saves <n>', 'saves on the live engine', count, 40)
    .option('--questions <n>', 'questions of each kind', count, 200)
    .option('--seed <text>', 'picks the edits and questions', '1')
    .option('--editor', 'measure the extension in a real VS Code')
    .addOption(new Option('--replay <commits>', 'replay the last commits').argParser(count).conflicts('editor'))
    .addOption(
      new Option('--soak <minutes>', 'edit and ask for so long').argParser(count).conflicts(['editor', 'replay']),
    )
    .option('--pause <ms>', "between the soak's steps", count, 500)
    .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
    .parse();
  return { ...command.opts(), folder: command.processedArgs[0] };
}
