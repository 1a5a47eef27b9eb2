import type { FrontEnd } from '../front-end';

export const EIFFEL: FrontEnd[] = [];
