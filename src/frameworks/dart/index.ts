import type { Framework } from '../framework';

export const DART: Framework[] = [];
