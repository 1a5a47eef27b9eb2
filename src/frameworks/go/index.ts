import type { Framework } from '../framework';

export const GO: Framework[] = [];
