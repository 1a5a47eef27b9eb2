// The secrets that URLs carry stay out of the graph, and the rest of each URL stays in it.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { indexOnce } from '../engine/open-engine';
import { folderWith, inStore } from '../support/disk';
import { check } from '../support/expectations';

test.each([
  ["fetch('https://u:SECRET@a.example/x?key=SECRET#SECRET')", 'https://a.example/x'],
  ["fetch('https://SECRET@a.example/x')", 'https://a.example/x'],
  ["fetch('https://u:p@SECRET@a.example/x')", 'https://a.example/x'],
  ["fetch('https://SECRET:a/SECRET@a.example/x')", 'https://a.example/x'],
  ["fetch('https://u:SECRET#b?c@a.example/x')", 'https://a.example/x'],
  ["fetch(new URL('/x', 'https://u:SECRET@a.example'))", 'https://a.example/x'],
  ['fetch(`https://SECRET:${process.env.KEY}@a.example/x`)', 'https://a.example/x'],
  ['fetch(`${process.env.SCHEME}//u:SECRET@a.example/x`)', '/:param/x'],
  ['fetch(`${process.env.SCHEME}SECRET@a.example/x`)', '/:param/x'],
  ["fetch('https://a.example/x&key=SECRET')", 'https://a.example/x'],
  ["fetch('https://a.example/x;jsessionid=SECRET')", 'https://a.example/x'],
  ["fetch('https://a.example/x%3Fkey=SECRET')", 'https://a.example/x'],
  ["fetch('https://a.example/services/T01/SECRETq7LwZx2mNb4RtYv9Kc')", 'https://a.example/services/T01/:param'],
  ["fetch('https://a.example/bot1:SECRET-aB3d_E5fG-7hI9jK1l/send')", 'https://a.example/:param/send'],
])('%s', async (call, url) => {
  const root = folderWith({ 'a.ts': `export const use = () => ${call};` });
  await indexOnce(root);
  const stored = fs.readFileSync(inStore(root, 'graph.json'), 'utf8');
  expect(stored).toContain(`"api:GET ${url}"`);
  expect(stored).not.toMatch(/secret/i);
});

test('a URL as a name or as a specifier', async () => {
  const root = folderWith({
    'a.ts': `import '//u:SECRET@a.example/x.js';
      export const table = { 'https://u:SECRET@a.example/t?key=SECRET'() {} };
      export const use = (other) => other['https://u:SECRET@a.example']();`,
  });
  await indexOnce(root);
  const stored = fs.readFileSync(inStore(root, 'graph.json'), 'utf8');
  expect(stored).toContain('"a.ts#table.https://a.example/t"');
  expect(stored).not.toMatch(/secret/i);
});

test('ports, long names and an @ in a path are no secrets', () => {
  check(`+ api api:GET https://a.example:8443/users/@me
+ api api:GET /users/@me
+ api api:GET https://a.example/.well-known/oauth2-authorization-server
+ api api:GET https://a.example/v1beta/getAccountsForOrganization
+ api api:GET https://a.example/@scope/kit@1.2.3
-- a.ts --
fetch('https://a.example:8443/users/@me');
fetch(\`http://localhost:\${process.env.PORT}/users/@me\`);
fetch('https://a.example/.well-known/oauth2-authorization-server');
fetch('https://a.example/v1beta/getAccountsForOrganization');
fetch('https://a.example/@scope/kit@1.2.3');
`);
});
