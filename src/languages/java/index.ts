import type { FrontEnd } from '../front-end';

export const JAVA: FrontEnd[] = [];
