import type { FrontEnd } from '../front-end';

export const DART: FrontEnd[] = [];
