// Python.
import { posix } from 'node:path';
import { UNKNOWN_EXPR } from '../../model/expressions';
import { mark } from '../../model/offers';
import type { FactsBuilder } from '../facts-builder';
import type { FrontEnd } from '../front-end';
import { parseFile } from '../tree/parse';
import { ANNOTATIONS, findTypeVariables } from './annotations';
import { EXPRESSIONS } from './expressions';
import { PythonLowering } from './lowering';
import { respell } from './respell';
import { STATEMENTS } from './statements';

const TABLES = { code: { ...EXPRESSIONS, ...STATEMENTS }, types: ANNOTATIONS };
/** A decorator stays with what it decorates. */
const DECLARATION_START = /(?<!^@.*\n)^(?=@|(?:async )?def |class )/m;

function lower(builder: FactsBuilder, text: string): void {
  const root = parseFile(builder, 'python', text, DECLARATION_START, respell(text));
  const cx = new PythonLowering(builder, TABLES);
  findTypeVariables(cx, root);
  cx.each(root.children);
  cx.finish();
  for (const name of builder.slots.keys()) builder.export(name, builder.name(name), '');
  // A folder is a package even without an `__init__.py`.
  for (let folder = posix.dirname(builder.path); folder !== '.'; folder = posix.dirname(folder))
    builder.mark(mark.space('python', folder), UNKNOWN_EXPR, '');
}

export const PYTHON: FrontEnd[] = [{ files: /\.py$/i, isSource: true, grammars: ['python'], lower }];
