import type { Framework } from '../framework';
import { protocols } from './protocols';
import { pythonServers } from './servers';

export const PYTHON: Framework[] = [pythonServers, protocols];
