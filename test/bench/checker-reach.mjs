// The answer key for test selection: which files reach given lines, by the TypeScript checker's references alone.
// A unit is a top-level declaration, a member of a class or an interface, or the rest of a file.
import { ts } from 'ts-morph';

const isImportOrExport = (node) => ts.isImportDeclaration(node) || ts.isExportDeclaration(node);

function unitOf(node) {
  for (let at = node; at.parent; at = at.parent) {
    const { parent } = at;
    const isMember = (ts.isClassElement(at) && !ts.isConstructorDeclaration(at)) || (ts.isTypeElement(at) && at.name);
    if (isMember && ts.isSourceFile(parent.parent)) return at;
    if (ts.isVariableDeclaration(at) && ts.isSourceFile(parent.parent.parent ?? parent)) return at;
    if (ts.isSourceFile(parent)) return at.name || ts.isExportAssignment(at) ? at : parent;
  }
  return node;
}

function eachLeaf(node, visit) {
  if (isImportOrExport(node)) return;
  let isLeaf = true;
  ts.forEachChild(node, (child) => void ((isLeaf = false), eachLeaf(child, visit)));
  if (isLeaf) visit(node);
}

/** The units with a token on one of the lines. */
export function unitsOnLines(file, lines) {
  const units = new Set();
  eachLeaf(file, (leaf) => {
    if (
      leaf.kind !== ts.SyntaxKind.EndOfFileToken &&
      lines.has(file.getLineAndCharacterOfPosition(leaf.getStart()).line + 1)
    )
      units.add(unitOf(leaf));
  });
  return [...units];
}

/** The members of base classes and interfaces that a member overrides: callers of those may run it. Not `Object`'s. */
function basesOf(checker, unit) {
  if (!ts.isClassElement(unit) || !unit.name) return [];
  const bases = (unit.parent.heritageClauses ?? []).flatMap(({ types }) =>
    types.map((type) => checker.getTypeAtLocation(type)),
  );
  return bases
    .flatMap((type) => type.getProperty(unit.name.getText())?.declarations ?? [])
    .filter((base) => !base.getSourceFile().isDeclarationFile)
    .map(unitOf);
}

/** Names after a dot cost a type check, so each is resolved only once a unit declares that name. */
export function filesReaching(checker, files, starts, isEnd) {
  const declaredBy = (leaf) => {
    let symbol = ts.isShorthandPropertyAssignment(leaf.parent)
      ? checker.getShorthandAssignmentValueSymbol(leaf.parent)
      : checker.getSymbolAtLocation(leaf);
    if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
    return (symbol?.declarations ?? []).filter((one) => !ts.isSourceFile(one)).map(unitOf);
  };
  const users = new Map();
  const dotted = new Map();
  const add = (map, key, item) => (map.get(key) ?? map.set(key, []).get(key)).push(item);
  for (const file of files) {
    eachLeaf(file, (leaf) => {
      if (!ts.isMemberName(leaf)) return;
      const { parent } = leaf;
      if (ts.isPropertyAccessExpression(parent) && parent.name === leaf) add(dotted, leaf.text, leaf);
      else if (parent.name !== leaf || ts.isShorthandPropertyAssignment(parent)) {
        for (const unit of declaredBy(leaf)) add(users, unit, unitOf(leaf));
      }
    });
  }
  const reached = new Set(starts);
  const reachedFiles = new Set();
  for (const unit of reached) {
    const file = unit.getSourceFile();
    reachedFiles.add(file);
    if (isEnd(file)) continue;
    for (const next of [...(users.get(unit) ?? []), ...basesOf(checker, unit)]) reached.add(next);
    const literal =
      unit.initializer && ts.isObjectLiteralExpression(unit.initializer) ? unit.initializer.properties : [];
    for (const { name } of [unit, ...literal]) {
      for (const leaf of dotted.get(name?.text) ?? []) {
        const isKnown =
          reached.has(unitOf(leaf)) || (isEnd(leaf.getSourceFile()) && reachedFiles.has(leaf.getSourceFile()));
        if (isKnown || !declaredBy(leaf).includes(unit)) continue;
        reached.add(unitOf(leaf));
        reachedFiles.add(leaf.getSourceFile());
      }
    }
  }
  return reachedFiles;
}
