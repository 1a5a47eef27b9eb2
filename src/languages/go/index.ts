import type { FrontEnd } from '../front-end';

export const GO: FrontEnd[] = [];
