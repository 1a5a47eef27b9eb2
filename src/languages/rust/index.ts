import type { FrontEnd } from '../front-end';

export const RUST: FrontEnd[] = [];
