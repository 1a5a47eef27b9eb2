import { beforeAll, expect, test } from 'vitest';
import { prepareFor } from '../../src/languages';
import { detectChanges } from '../../src/queries/changes';
import { impact } from '../../src/queries/impact';
import { passesFilter } from '../../src/queries/views/filters';
import { layerOf } from '../../src/queries/views/layers';
import type { View } from '../../src/queries/views/picture';
import { indexFiles, parseArchive } from '../support/project';

const { files } = parseArchive(`-- Cargo.toml --
[package]
name = "shop"
-- src/lib.rs --
pub mod cart;
pub mod pay;
pub mod tax;
-- src/tax.rs --
pub fn rate() -> u8 {
    20
}
-- src/cart.rs --
pub fn total() -> u8 {
    crate::tax::rate()
}

#[cfg(test)]
mod tests {
    #[test]
    fn adds_up() {
        assert_eq!(super::total(), 1);
    }
}
-- src/pay.rs --
pub fn pay() -> u8 {
    crate::tax::rate()
}

fn fee() -> u8 {
    3
}

#[test]
fn has_a_fee() {
    assert!(fee() > 0);
}
-- tests/checkout.rs --
use shop::pay::pay;

#[test]
fn pays() {
    pay();
}
`);

function selected(path: string, from: string, to: string): string[] {
  const before = files.get(path)!;
  const after = before.replace(from, to);
  const graphs = [files, new Map(files).set(path, after)].map((side) => indexFiles(side).graph);
  const { tests } = detectChanges(graphs[0], graphs[1], [{ path, status: 'modified', before, after }], []);
  return tests.map(({ file, reason }) => `${file} ${reason}`).sort();
}

beforeAll(() => prepareFor(files.keys()));

test('a source file is selected where its tests reach a change, and not where only its other code does', () => {
  expect(selected('src/tax.rs', '20', '21')).toEqual(['src/cart.rs reaches', 'tests/checkout.rs reaches']);
});

test('a changed source file with tests is selected', () => {
  expect(selected('src/pay.rs', '3', '4')).toEqual(['src/pay.rs changed']);
});

test('impact and the explorer count a test inside a source file as a test', () => {
  const { graph } = indexFiles(files);
  const { affected } = impact(graph, graph.node('src/cart.rs#total')!);
  expect(affected).toMatchObject([{ id: 'src/cart.rs#tests.adds_up', group: 'tests' }]);
  const nodes = ['total', 'tests.adds_up'].map((name) => graph.node(`src/cart.rs#${name}`)!);
  expect(nodes.map((node) => layerOf(graph, node, () => false))).toEqual(['Code', 'Tests']);
  const view = { types: [], hidesTests: true } as unknown as View;
  expect(nodes.map((node) => passesFilter(view, node))).toEqual([true, false]);
});
