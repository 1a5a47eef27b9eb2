import { expect, test } from 'vitest';
import { extract, prepareFor } from '../../src/languages';

test('a sum of a thousand strings, as protoc writes one, is not too deep', async () => {
  await prepareFor(['shop.pb.go']);
  const text = `package shop\n\nconst descriptor = "" +\n${'\t"\\n\\"a" +\n'.repeat(1000)}\t""\n`;
  expect(extract('shop.pb.go', new TextEncoder().encode(text)).problems).toEqual([]);
});
