// A test project may be called anything, so its classes are known by the attributes of xUnit, NUnit and MSTest.
import type { Declaration } from '../../model/facts';
import type { Syntax } from '../tree/syntax';

const TEST = /(^|\.)(\w*Fact|\w*Theory|Test|TestCase(Source)?|(Data)?TestMethod)(Attribute)?$/;
const CONTAINER = /^(declaration_list|(namespace|class)_declaration)$/;

function isTestMethod({ type, children }: Syntax): boolean {
  const lists = type === 'method_declaration' ? children.filter((child) => child.type === 'attribute_list') : [];
  return lists.some((list) => list.children.some((attribute) => TEST.test(attribute.get('name')?.text ?? '')));
}

function hasTests({ children }: Syntax): boolean {
  return children.some((child) => (CONTAINER.test(child.type) ? hasTests(child) : isTestMethod(child)));
}

/** What stands in one file with a test serves it. */
export function markTests(root: Syntax, declarations: readonly Declaration[]): void {
  if (hasTests(root)) for (const declaration of declarations) declaration.isTest = true;
}
