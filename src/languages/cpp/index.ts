import type { FrontEnd } from '../front-end';

export const CPP: FrontEnd[] = [];
