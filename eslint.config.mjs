import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** The folders of `src`. Each imports only from rows above its own. */
const LAYERS = [
  ['model'],
  ['languages', 'graph'],
  ['link'],
  ['frameworks', 'queries'],
  ['workspace', 'store', 'export'],
  ['engine'],
  ['operations'],
  ['cli', 'mcp', 'extension'],
];
const WITHOUT_IO = ['model', 'languages', 'graph', 'link', 'frameworks', 'queries'];

function layerRule(folder, row) {
  const barred = LAYERS.slice(row)
    .flat()
    .filter((other) => other !== folder);
  const patterns = [
    {
      regex: `^(\\.\\./)+(${barred.join('|')})(/|$)`,
      message: `src/${folder} may import only from the rows above it in docs/architecture.md.`,
    },
    folder !== 'extension' && { regex: '^vscode$', message: 'Only src/extension may know the editor.' },
    folder !== 'languages' && {
      regex: '^(ts-morph|web-tree-sitter)$',
      message: 'Only a language front end may see a syntax tree.',
    },
    WITHOUT_IO.includes(folder) && {
      regex: '^(node:)?(fs|child_process|net|http|https)(/|$)',
      message: `src/${folder} is pure: it is handed what it needs.`,
    },
  ].filter(Boolean);
  return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  { ignores: ['dist', 'fixtures', '.vscode-test'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { rules: { 'no-undef': 'off', eqeqeq: 'error' } },
  {
    files: ['src/**', 'webview/**'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'no-restricted-properties': [
        'error',
        { property: 'localeCompare', message: 'Output must not depend on the locale: use compareText.' },
      ],
    },
  },
  LAYERS.flatMap((folders, row) => folders.map((folder) => layerRule(folder, row))),
);
