// Java, the manifests of Maven and Gradle, and the settings of Spring Boot.
import { isTestFile } from '../../model/test-files';
import type { FactsBuilder } from '../facts-builder';
import type { FrontEnd } from '../front-end';
import { addOverload } from '../tree/functions';
import { parseTree } from '../tree/parse';
import type { Syntax } from '../tree/syntax';
import { withoutBrokenMembers } from '../tree/unbalanced';
import { CALLS } from './calls';
import { lowerTopLevelClass } from './classes';
import { EXPRESSIONS } from './expressions';
import { lowerMethod } from './functions';
import { lowerImports } from './imports';
import { JavaLowering } from './lowering';
import { lowerGradle, lowerPom } from './manifests';
import { KINDS } from './outline';
import { PATTERNS } from './patterns';
import { BRACES, withoutGaps } from './repair';
import { lowerProperties, lowerYaml } from './settings';
import { STATEMENTS } from './statements';
import { TYPES } from './types';

const TABLES = { code: { ...EXPRESSIONS, ...CALLS, ...PATTERNS, ...STATEMENTS }, types: TYPES };

function parse(builder: FactsBuilder, written: string): Syntax {
  const first = parseTree('java', written);
  if (first.errorLine === undefined) return first.root;
  const text = withoutGaps(written);
  const { root, errorLine } = text === written ? first : parseTree('java', text);
  if (errorLine === undefined) return root;
  builder.problem('syntax error', errorLine);
  const repaired = withoutBrokenMembers(BRACES, text);
  return repaired === text ? root : parseTree('java', repaired).root;
}

/** A test class may be called anything. It has tests of its own, or inherits them. */
const HAS_TESTS = /^\s*@([\w.]*Test|TestFactory|TestTemplate|Suite|RunWith)\b|\bextends \w*(Test|Contract|Spec)/m;

function lower(builder: FactsBuilder, text: string): void {
  const root = parse(builder, text);
  const cx = new JavaLowering(builder, TABLES);
  cx.usesLombok = text.includes('lombok.');
  lowerImports(cx, root);
  for (const node of root.children) {
    if (KINDS[node.type]) lowerTopLevelClass(cx, node);
    else if (node.type === 'method_declaration') lowerTopLevelMethod(cx, node);
    else cx.value(node);
  }
  if (isTestFile(builder.path) && HAS_TESTS.test(text))
    for (const declaration of builder.facts.declarations) declaration.isTest = true;
}

/** A compact source file has methods without a class. */
function lowerTopLevelMethod(cx: JavaLowering, node: Syntax): void {
  cx.declare(node.get('name')!.text, 'function', node, (slot) => addOverload(cx, slot, lowerMethod(cx, node)));
}

export const JAVA: FrontEnd[] = [
  { files: /\.java$/i, isSource: true, grammars: ['java'], lower },
  { files: /(^|\/)pom\.xml$/i, isSource: false, lower: lowerPom },
  { files: /(^|\/)build\.gradle(\.kts)?$/i, isSource: false, lower: lowerGradle },
  {
    files: /(^|\/)resources\/(config\/)?(application|bootstrap)(-[\w-]+)?\.properties$/,
    isSource: false,
    lower: lowerProperties,
  },
  { files: /(^|\/)resources\/(config\/)?(application|bootstrap)(-[\w-]+)?\.ya?ml$/, isSource: false, lower: lowerYaml },
];
