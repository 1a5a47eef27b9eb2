import type { Framework } from '../framework';

export const RUST: Framework[] = [];
