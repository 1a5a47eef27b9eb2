// The TypeScript checker is the answer key: the graph's calls must be the ones that it resolves, on every fixture.
import fs from 'node:fs';
import path from 'node:path';
import { Project, ts } from 'ts-morph';
import { expect, test } from 'vitest';
import type { Graph } from '../../src/graph/graph';
import { CASES } from '../support/cases';
import { indexFiles, parseArchive } from '../support/project';

const SHOP = path.join(import.meta.dirname, '../../fixtures/shop');

function shopFiles() {
  const names = (fs.readdirSync(SHOP, { recursive: true }) as string[]).filter((name) =>
    /^[^.].*\.(tsx?|json)$/.test(name),
  );
  return new Map(names.map((name) => [name.replaceAll(path.sep, '/'), fs.readFileSync(path.join(SHOP, name), 'utf8')]));
}

const lineOf = (node: ts.Node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;

/** Each call that the checker can bind: its place, its name, and the places of its declarations. */
function boundCalls(files: Map<string, string>) {
  const compilerOptions = {
    strict: true,
    jsx: 1,
    target: 99,
    module: 99,
    moduleResolution: 100,
    lib: ['lib.es2022.d.ts'],
  };
  const project = new Project({
    useInMemoryFileSystem: true,
    compilerOptions: { ...compilerOptions, paths: { '@/*': ['/apps/web/src/*'] } },
  });
  const sources = [...files]
    .filter(([name]) => /\.tsx?$/.test(name))
    .map(([name, text]) => project.createSourceFile(name, text));
  const checker = project.getTypeChecker().compilerObject;
  const calls = [];
  const visit = (node: ts.Node) => {
    ts.forEachChild(node, visit);
    if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return;
    const callee = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node.expression;
    let symbol = ts.isIdentifier(callee) ? checker.getSymbolAtLocation(callee) : undefined;
    if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
    if (!symbol?.declarations?.length || ts.isBindingElement(symbol.declarations[0])) return;
    const targets = symbol.declarations.map((declaration) => ({
      file: declaration.getSourceFile().fileName.slice(1),
      line: lineOf(declaration),
    }));
    calls.push({ file: node.getSourceFile().fileName.slice(1), line: lineOf(callee), name: symbol.name, targets });
  };
  for (const source of sources) visit(source.compilerNode);
  return calls;
}

function disagreements(files: Map<string, string>, graph: Graph) {
  const nodes = [...graph.nodes()];
  const edges = graph.edges().filter(({ kind }) => kind === 'invokes' || kind === 'uses');
  const calls = boundCalls(files);
  const faults = calls.flatMap(({ file, line, name, targets }) => {
    const isNamed = (id: string) => id.split(/[#.]/).at(-1) === name;
    const holds = (node, target) =>
      node.file === target.file && node.line <= target.line && target.line <= node.endLine;
    const wanted = nodes.filter((node) => isNamed(node.id) && targets.some((target) => holds(node, target)));
    const here = edges.filter((edge) =>
      [edge.source, ...(edge.sites ?? [])].some((site) => site.file === file && site.line === line),
    );
    const isRecursive = (node) => holds(node, { file, line });
    const missed = wanted.filter((node) => !isRecursive(node) && !here.some(({ to }) => to === node.id));
    const alsoHere = calls
      .filter((other) => other.file === file && other.line === line)
      .flatMap((other) => other.targets);
    const wrong = here.filter(({ to }) => isNamed(to) && !alsoHere.some((target) => holds(graph.node(to), target)));
    return [
      ...missed.map(({ id }) => `${file}:${line} misses ${id}`),
      ...wrong.map(({ to }) => `${file}:${line} invents ${to}`),
    ];
  });
  return { faults, compared: calls.length };
}

test.each([
  ...CASES.filter(([name]) => name.startsWith('calls/')).map(
    ([name, text]) => [name, parseArchive(text).files] as const,
  ),
  ['shop', shopFiles()] as const,
])('%s', (_name, files) => {
  const { faults, compared } = disagreements(files, indexFiles(files).graph);
  expect(compared).toBeGreaterThan(0);
  expect(faults).toEqual([]);
});
