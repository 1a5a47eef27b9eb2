// Prisma schemas: each model is a declaration that refers to the models and enums that its fields name.
import { mark } from '../model/offers';
import type { FactsBuilder } from './facts-builder';

const BLOCK_START = /^\s*(model|view|enum|type)\s+(\w+)\s*\{/;
const FIELD = /^\s*(\w+)\s+(\w+)/;

const SCALAR = /^(String|Boolean|Int|BigInt|Float|Decimal|DateTime|Json|Bytes)$/;

interface Block {
  keyword: string;
  name: string;
  line: number;
  body: string[];
}

function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  text.split('\n').forEach((row, index) => {
    const [, keyword, name] = BLOCK_START.exec(row) ?? [];
    if (keyword && name) blocks.push((open = { keyword, name, line: index + 1, body: [] }));
    else open?.body.push(row);
    if (/^\s*\}|\{\s*\}\s*$/.test(row)) open = undefined;
  });
  return blocks;
}

export function lowerPrisma(builder: FactsBuilder, text: string): void {
  const blocks = blocksOf(text);
  const fieldTypes = new Set(
    blocks.filter(({ keyword }) => keyword === 'enum' || keyword === 'type').map(({ name }) => name),
  );
  for (const { keyword, name, line, body } of blocks) {
    const isTable = !fieldTypes.has(name);
    const node = builder.declare(
      name,
      isTable ? 'class' : keyword === 'enum' ? 'enum' : 'type',
      line,
      line + body.length,
    );
    const fields = body.map((row) => FIELD.exec(row)?.slice(1) as [field: string, type: string] | undefined);
    const attached = fields.flatMap((field) =>
      field && !SCALAR.test(field[1]) ? { name: field[0], node, value: builder.literal(field[1]) } : [],
    );
    builder.slots.set(name, { name, node, own: true, attached });
    builder.offerName(name, keyword + JSON.stringify(fields));
    builder.mark(mark.table(name.toLowerCase()), builder.name(name), keyword + name);
    // A relation draws no edge: through it, a change to one table would reach the users of nearly all others.
    fields.forEach((field, index) => {
      const type = field?.[1];
      if (type && fieldTypes.has(type))
        builder.within(node, () => builder.site('read', builder.name(type), line + index + 1));
    });
  }
}
