// Every operation, in the order in which help and tool lists show them. A new one is a file and a line here.
import { analyzeOperation } from './definitions/analyze';
import { changesOperation } from './definitions/changes';
import { contextOperation } from './definitions/context';
import { diffOperation } from './definitions/diff';
import { impactOperation } from './definitions/impact';
import { indexOperation } from './definitions/index-project';
import { mapOperation } from './definitions/map';
import { nodeOperation } from './definitions/node';
import { searchOperation } from './definitions/search';
import { snapshotOperation } from './definitions/snapshot';
import { statusOperation } from './definitions/status';
import { traceOperation } from './definitions/trace';
import { verifyOperation } from './definitions/verify';
import type { Operation } from './operation';

export const operations = {
  index: indexOperation,
  context: contextOperation,
  map: mapOperation,
  impact: impactOperation,
  changes: changesOperation,
  trace: traceOperation,
  search: searchOperation,
  node: nodeOperation,
  analyze: analyzeOperation,
  diff: diffOperation,
  snapshot: snapshotOperation,
  status: statusOperation,
  verify: verifyOperation,
};

export const catalog: Operation[] = Object.values(operations);
