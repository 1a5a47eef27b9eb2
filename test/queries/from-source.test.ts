// The rules of impact and the edges that the linker really makes have to fit each other.
import { expect, test } from 'vitest';
import { impact } from '../../src/queries/impact';
import { resolveTarget } from '../../src/queries/resolve-target';
import { trace } from '../../src/queries/trace';
import { indexText } from '../support/project';

const find = (graph, text) => resolveTarget(graph, text).node;
const affected = (graph, text) =>
  impact(graph, find(graph, text))
    .affected.map(({ name }) => name)
    .sort();

test('a barrel and a namespace import spread nothing', () => {
  const graph = indexText(`
-- lib/math.ts --
export const add = () => 1;
export const subtract = () => 2;
-- lib/index.ts --
export * from './math';
-- use.ts --
import * as lib from './lib';
export const sum = () => lib.add();
export const difference = () => lib.subtract();
`);
  expect(affected(graph, 'add')).toEqual(['sum']);
});

test('a member of an object reaches its callers and those who take the object whole', () => {
  const graph = indexText(`
-- api.ts --
const load = () => 1;
export const api = { load, save() {} };
-- use.ts --
import { api } from './api';
export const loads = () => api.load();
export const saves = () => api.save();
export const picks = (key: string) => api[key]();
export const passes = () => console.log(api);
`);
  expect(affected(graph, 'load')).toEqual(['api.load', 'loads', 'passes', 'picks']);
});

test('an implementation reaches the callers of its interface, and not those who only name the type', () => {
  const graph = indexText(`
-- a.ts --
export interface Store { save(): void }
export function connect() {}
export class Disk implements Store { constructor() { connect(); } save() {} }
export class Cloud implements Store { save() {} }
export const persist = (store: Store) => store.save();
export const make = () => new Disk();
export const keep = (disk: Disk) => disk;
`);
  expect(affected(graph, 'Disk.save')).toEqual(['persist']);
  expect(affected(graph, 'Store.save')).toEqual(['Cloud.save', 'Disk.save', 'persist']);
  expect(affected(graph, 'connect')).toEqual(['Disk', 'make']);
});

test('a guard reaches the endpoints that name it, and not those that name its base', () => {
  const graph = indexText(`
-- a.ts --
import { Controller, Get, UseGuards } from '@nestjs/common';
export class UserGuard { canActivate() { return true; } }
export class OwnerGuard extends UserGuard { canActivate() { return super.canActivate(); } }
@Controller()
export class Files {
  @Get('all') @UseGuards(UserGuard) all() {}
  @Get('own') @UseGuards(OwnerGuard) own() {}
}
`);
  const endpoints = (text) => affected(graph, text).filter((name) => name.startsWith('GET'));
  expect(endpoints('OwnerGuard.canActivate')).toEqual(['GET /own']);
  expect(endpoints('UserGuard.canActivate')).toEqual(['GET /all', 'GET /own']);
  expect(trace(graph, find(graph, 'GET /all'), find(graph, 'OwnerGuard.canActivate')).steps).toEqual([]);
});

test('a call on a value of unknown type makes the answer a lower bound', () => {
  const graph = indexText(`
-- a.ts --
export class Store { save() {} load() {} }
export const run = (thing) => thing.save();
`);
  expect(impact(graph, find(graph, 'Store.save'))).toMatchObject({
    summary: { total: 0, atLeast: true },
    unresolved: [{ name: 'save', file: 'a.ts', line: 2 }],
  });
  expect(impact(graph, find(graph, 'Store.load')).summary).toMatchObject({ total: 0, atLeast: false });
});
