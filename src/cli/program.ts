// The command line, made from the catalog.
import { Command, CommanderError, Option } from 'commander';
import * as z from 'zod';
import { version } from '../../package.json';
import { Blocked } from '../engine/readiness';
import { catalog } from '../operations/catalog';
import { failureMessage } from '../operations/failure';
import { printableLines } from '../operations/markdown/text';
import { checkInput, fullInput, UsageError, type Operation } from '../operations/operation';
import { TargetError } from '../operations/target';
import { isRequired, splitArguments } from './arguments';
import { readFileInput } from './file-input';
import { printJson, runOperation } from './run-operation';

const EXIT = { done: 0, failed: 1, usage: 2 };
const DIR_HELP = "the project's folder (default: the current one)";

function optionFor(field: string, schema: z.ZodType): Option {
  const flag = `--${field.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  const value = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
  if (value instanceof z.ZodBoolean) return new Option(flag, schema.description);
  if (value instanceof z.ZodNumber) return new Option(`${flag} <number>`, schema.description).argParser(Number);
  const option = new Option(`${flag} <${field}>`, schema.description);
  return value instanceof z.ZodEnum ? option.choices(value.options.map(String)) : option;
}

function addOperation(program: Command, operation: Operation): void {
  const schema = fullInput(operation);
  const { positionals, fileInputs = [], plain } = operation;
  const usage = ['[dir]', ...positionals.map((field) => (isRequired(operation, field) ? `<${field}>` : `[${field}]`))];
  // commander cannot leave out a leading argument, so all are optional to it and `splitArguments` checks them.
  const command = program.command(operation.command).description(operation.description).allowExcessArguments();
  command.usage(`${usage.join(' ')} [options]`).argument('[dir]', DIR_HELP);
  for (const [field, fieldSchema] of Object.entries<z.ZodType>(schema.shape)) {
    if (positionals.includes(field)) command.argument(`[${field}]`, fieldSchema.description);
    else if (fileInputs.includes(field))
      command.option(`--${field} <file>`, `${fieldSchema.description}; - is standard input`);
    else command.addOption(optionFor(field, fieldSchema));
  }
  if (plain) command.addOption(new Option(`--${plain.flag}`, plain.description).conflicts('json'));
  command.option('--json', 'Print the data, uncut').action(async () => {
    const { json = false, ...options } = command.opts();
    try {
      const { dir, input } = await splitArguments(operation, command.args);
      for (const field of fileInputs) if (field in options) options[field] = await readFileInput(options[field]);
      const format = json ? 'json' : plain && options[plain.flag] ? 'plain' : 'markdown';
      await runOperation(operation, dir, checkInput(schema, { ...input, ...options }), format);
    } catch (error) {
      if (error instanceof UsageError) command.error(`error: ${error.message}`);
      if (json)
        printJson({
          error: failureMessage(error),
          ...(error instanceof TargetError && error.resolution),
          ...(error instanceof Blocked && { status: 'blocked', readiness: error.readiness }),
        });
      throw error;
    }
  });
}

function createProgram(): Command {
  const program = new Command('throughline')
    .description('If I change this, what breaks, from the database to the screen, and how do you know?')
    .version(version)
    .exitOverride()
    .showHelpAfterError('(add --help for the usage)')
    .configureOutput({ outputError: (text, write) => write(printableLines(text)) })
    .configureHelp({
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace(/ ?\[options] ?/, '')}`,
    });
  for (const operation of catalog) addOperation(program, operation);
  program
    .command('mcp')
    .description('Serve these operations as MCP tools on standard input and output.')
    .argument('[dirs...]', 'the folders to serve (default: the current one)')
    .addOption(new Option('--tools <set>', 'Which tools to list').choices(['default', 'all']).default('default'))
    .action(async (dirs, { tools }) => {
      const { serve } = await import('../mcp/serve');
      await serve(dirs, { all: tools === 'all' });
    });
  return program;
}

/** Gives the exit code. */
export async function runProgram(words: string[]): Promise<number> {
  try {
    await createProgram().parseAsync(words, { from: 'user' });
    return EXIT.done;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    console.error(failureMessage(error));
    if (process.env.THROUGHLINE_DEBUG) console.error(error);
    return EXIT.failed;
  }
}
