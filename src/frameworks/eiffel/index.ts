import type { Framework } from '../framework';

export const EIFFEL: Framework[] = [];
