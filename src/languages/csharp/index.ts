import type { FrontEnd } from '../front-end';

export const CSHARP: FrontEnd[] = [];
