// The built command and a small full-stack project for it to work on. `npm run build` comes first.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

export const built = (name) => path.resolve(import.meta.dirname, '../../dist', name);

export function throughline(args, cwd) {
  return spawnSync(process.execPath, [built('cli.js'), ...args], { cwd, encoding: 'utf8' });
}

const FILES = {
  'api/orders.service.ts': `import { Injectable } from '@nestjs/common';
@Injectable()
export class OrdersService {
  list() { return []; }
  remove() {}
}
`,
  'api/orders.controller.ts': `import { Controller, Get } from '@nestjs/common';
import { OrdersService } from './orders.service';
@Controller('orders')
export class OrdersController {
  constructor(private readonly orders: OrdersService) {}
  @Get()
  list() { return this.orders.list(); }
}
`,
  'web/package.json': '{ "dependencies": { "next": "15", "react": "19" } }',
  'web/load.ts': `export const loadOrders = () => fetch('/orders');\n`,
  'web/app/orders/page.tsx': `import { loadOrders } from '../../load';
export default function OrdersPage() { return <button onClick={() => loadOrders()} />; }
`,
};

export function write(dir, file, text) {
  fs.mkdirSync(path.dirname(path.join(dir, file)), { recursive: true });
  fs.writeFileSync(path.join(dir, file), text);
}

/** A folder named `project`, alone in a temporary one that lasts for the test. */
export function makeProject(moreFiles = {}) {
  const parent = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'throughline-')));
  onTestFinished(() => fs.rmSync(parent, { recursive: true, force: true, maxRetries: 5 }));
  const dir = path.join(parent, 'project');
  for (const [file, text] of Object.entries({ ...FILES, ...moreFiles })) write(dir, file, text);
  return dir;
}
