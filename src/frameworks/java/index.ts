import type { Framework } from '../framework';

export const JAVA: Framework[] = [];
