import type { Framework } from '../framework';

export const CPP: Framework[] = [];
