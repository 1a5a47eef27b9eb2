// What must be spelled out in JSON files and also lives in code. `npx vitest run manifest -u` rewrites those files.
import fs from 'node:fs';
import path from 'node:path';
import prettier from 'prettier';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { toolDefinitions } from '../../src/operations/tools/definitions';
import { goldQuery } from '../../src/queries/gold';

const schemaOf = (type) => ({ ...z.toJSONSchema(type, { io: 'input', target: 'draft-7' }), $schema: undefined });

async function expectUnchangedBy(name, update) {
  const filepath = path.resolve(import.meta.dirname, '../..', name);
  const json = JSON.parse(fs.readFileSync(filepath, 'utf8'));
  update(json);
  const options = { ...(await prettier.resolveConfig(filepath)), filepath };
  await expect(await prettier.format(JSON.stringify(json, undefined, 2), options)).toMatchFileSnapshot(filepath);
}

test("package.json lists the MCP server's tools as language model tools", () =>
  expectUnchangedBy('package.json', ({ contributes }) => {
    contributes.languageModelTools = toolDefinitions().map(({ name, description, input }) => ({
      name: `throughline_${name}`,
      toolReferenceName: name,
      displayName: `Throughline: ${name.replaceAll('_', ' ')}`,
      modelDescription: description,
      canBeReferencedInPrompt: true,
      when: 'throughline.offersTools',
      inputSchema: schemaOf(input),
    }));
  }));

test('the schema of throughline.json describes the gold queries that are read', () =>
  expectUnchangedBy('media/throughline.schema.json', ({ properties }) => {
    properties.goldQueries.items = schemaOf(goldQuery);
  }));
