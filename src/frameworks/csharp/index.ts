import type { Framework } from '../framework';

export const CSHARP: Framework[] = [];
