// The package and the imports. A specifier is a qualified name.
import type { Syntax } from '../tree/syntax';
import { type JavaLowering, partsOfName } from './lowering';
import { variable } from './names';

function nameIn(node: Syntax): string[] {
  const name = node.find('scoped_identifier') ?? node.find('identifier');
  return name ? partsOfName(name) : [];
}

/** Statically imported members are seen as those of classes around the whole file are. */
export function lowerImports(cx: JavaLowering, root: Syntax): void {
  const { builder, scope } = cx;
  const byName = new Map<string, Set<string>>();
  const repeated = new Set<string>();
  for (const node of root.children) {
    if (node.type === 'package_declaration') scope.space = nameIn(node).join('.');
    const parts = node.type === 'import_declaration' ? nameIn(node) : [];
    if (parts.length === 0) continue;
    const [isStatic, isWildcard] = [node.has('static'), node.find('asterisk') !== undefined];
    const name = parts.at(-1)!;
    const specifier = (isStatic && !isWildcard ? parts.slice(0, -1) : parts).join('.');
    builder.facts.imports.push({ specifier, line: node.line });
    if (isStatic || parts[0] === 'lombok') cx.decisiveImports += node.text;
    if (!isWildcard && cx.imported.has(name)) repeated.add(name);
    if (!isWildcard) cx.imported.set(name, parts.join('.'));
    if (isWildcard && isStatic)
      cx.receiver = { self: cx.qualified(specifier), members: new Set(), isOpen: true, outer: cx.receiver };
    else if (isWildcard) scope.wildcards.push(specifier);
    else if (!isStatic) cx.declareImport(name, specifier);
    else byName.set(specifier, (byName.get(specifier) ?? new Set<string>()).add(name));
  }
  for (const [specifier, all] of byName) {
    // A name that several classes supply is looked for in each.
    const names = [...all].filter((name) => !repeated.has(name));
    // A constant such as `UUID` leaves the type of that name in sight.
    const members = new Set(names.flatMap((name) => (/[a-z]/.test(name) ? [name, variable(name)] : variable(name))));
    cx.receiver = { self: cx.qualified(specifier), members, isOpen: names.length < all.size, outer: cx.receiver };
  }
  builder.setScope(scope);
}

/** `uses` and `provides` name types. The other directives name packages and modules. */
export function lowerDirective(cx: JavaLowering, node: Syntax): void {
  for (const name of node.children) cx.typeName(cx.typeNamed(partsOfName(name)), name.line);
}
