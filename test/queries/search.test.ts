import { expect, test } from 'vitest';
import { search, wordsOf } from '../../src/queries/search';
import { sketch } from './sketch';

const graph = sketch(`
  service share.ts#ShareService
  method share.ts#ShareService.getSharesByUser
  method share.ts#ShareService.remove
  function a.ts#share
  function a.ts#timeshare
  function a.test.ts#share
  function billing/a.ts#remove
  function a.ts#größeÄndern
  api api:GET_/shares/:id`);
const found = (query, options) => search(graph, query, options).matches.map(({ id }) => id);

test('identifiers split into words', () => {
  expect(wordsOf('getHTTPStatus_v2 größeÄndern')).toEqual(['get', 'http', 'status', 'v', '2', 'größe', 'ändern']);
});

test('a whole name beats a word, which beats a part of one; tests come after the product', () => {
  const order = ['a.ts#share', 'a.test.ts#share', 'share.ts#ShareService', 'a.ts#timeshare'];
  expect(found('share').filter((id) => order.includes(id))).toEqual(order);
});

test.each([
  ['user shares', 'share.ts#ShareService.getSharesByUser'],
  ['get_shares_by_user', 'share.ts#ShareService.getSharesByUser'],
  ['gsbu', 'share.ts#ShareService.getSharesByUser'],
  ['shareservice', 'share.ts#ShareService'],
  ['billing remove', 'billing/a.ts#remove'],
  ['GET /shares', 'api:GET /shares/:id'],
  ['ändern', 'a.ts#größeÄndern'],
])('%s finds %s first', (query, id) => expect(found(query)[0]).toBe(id));

test('a type narrows, and a limit keeps the true total', () => {
  expect(found('share', { types: ['service'] })).toEqual(['share.ts#ShareService']);
  expect(search(graph, 'share', { limit: 2 })).toMatchObject({ total: found('share').length, matches: { length: 2 } });
});

test('a typing error gives no match but the nearest names, and a pattern is only text', () => {
  expect(search(graph, 'ShareSrevice')).toMatchObject({ total: 0, nearest: [{ name: 'ShareService' }] });
  expect(found('.*')).toEqual([]);
});
