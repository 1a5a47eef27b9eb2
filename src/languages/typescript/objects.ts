// Object literals. The members of a top-level one are nodes.
import type { ts as TS } from 'ts-morph';
import type { ExprId, ObjectExpr, Slot } from '../../model/expressions';
import type { Expectation } from '../walk';
import { ts } from './compiler';
import { lowerValue } from './expressions';
import { lowerFunction } from './functions';
import type { Lowering } from './lowering';
import { isFunctionValue, nameOf, unwrap } from './syntax';

export function expectedMember(cx: Lowering, expected: Expectation, name: string): Expectation {
  return expected && (() => cx.builder.add({ kind: 'indexed', object: expected(), key: cx.builder.literal(name) }));
}

function isMethod(property: TS.ObjectLiteralElementLike): boolean {
  return (
    ts.isMethodDeclaration(property) || (ts.isPropertyAssignment(property) && isFunctionValue(property.initializer))
  );
}

/** `"Sign in": "Anmelden"` is an entry of a table, which no code names. */
function isTableEntry(property: TS.ObjectLiteralElementLike): boolean {
  return (
    ts.isPropertyAssignment(property) && !ts.isIdentifier(property.name) && ts.isLiteralExpression(property.initializer)
  );
}

export function lowerPropertyValue(
  cx: Lowering,
  property: TS.ObjectLiteralElementLike,
  owner: ExprId | undefined,
  expected: Expectation,
): ExprId {
  if (ts.isSpreadAssignment(property)) return lowerValue(cx, property.expression);
  // A component's template is prose by its looks, but a plugin reads it.
  const markup =
    ts.isPropertyAssignment(property) && nameOf(property.name) === 'template' ? property.initializer : undefined;
  if (markup && ts.isStringLiteralLike(markup) && markup.text.includes('<'))
    return cx.builder.add({ kind: 'literal', value: markup.text });
  if (ts.isShorthandPropertyAssignment(property)) return lowerValue(cx, property.name);
  const content = ts.isPropertyAssignment(property) ? property.initializer : property;
  if (ts.isPropertyAssignment(property) && !ts.isFunctionExpression(content))
    return lowerValue(cx, property.initializer, expected);
  const receiver = owner === undefined ? undefined : { owner, isStatic: false };
  return cx.withReceiver(receiver, () => lowerFunction(cx, content as TS.SignatureDeclaration, expected));
}

function lowerProperty(
  cx: Lowering,
  property: TS.ObjectLiteralElementLike,
  owner: ExprId,
  expected: Expectation,
  isTopLevel: boolean,
): Slot {
  const { builder } = cx;
  const name = property.name ? nameOf(property.name) : '...';
  const slot: Slot = { name: name ?? '', node: builder.owner };
  if (name === undefined) slot.key = lowerValue(cx, (property.name as TS.ComputedPropertyName).expression);
  if (ts.isGetAccessor(property)) slot.getter = true;
  if (isTopLevel && property.name && name && !isTableEntry(property)) {
    slot.node = builder.declare(
      name,
      isMethod(property) ? 'method' : 'property',
      cx.lineOf(property),
      cx.endLineOf(property),
    );
    slot.own = true;
  }
  const firstSite = builder.facts.sites.length;
  slot.value = builder.within(slot.node, () =>
    lowerPropertyValue(cx, property, owner, property.name ? expectedMember(cx, expected, slot.name) : undefined),
  );
  const holdsCode =
    isMethod(property) || (ts.isPropertyAssignment(property) && ts.isCallExpression(unwrap(property.initializer)));
  if (holdsCode)
    slot.span = {
      line: cx.lineOf(property),
      endLine: cx.endLineOf(property),
      sites: [firstSite, builder.facts.sites.length],
    };
  return slot;
}

export function lowerObject(
  cx: Lowering,
  node: TS.ObjectLiteralExpression,
  expected: Expectation,
  isTopLevel = false,
): ExprId {
  const object: ObjectExpr = { kind: 'object', members: [], line: cx.lineOf(node) };
  const id = cx.builder.add(object);
  for (const property of node.properties) {
    const slot = lowerProperty(cx, property, id, expected, isTopLevel);
    if (!ts.isSetAccessor(property)) object.members.push(slot);
  }
  return id;
}
