import type { Framework } from '../framework';
import { implicitLinks } from './implicit';
import { goServers } from './servers';

export const GO: Framework[] = [implicitLinks, goServers];
