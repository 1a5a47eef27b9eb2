import type { Framework } from '../framework';
import { pythonServers } from './servers';

export const PYTHON: Framework[] = [pythonServers];
