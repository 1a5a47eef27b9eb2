// Eiffel. It has no grammar here: a scanner and a recursive descent lower it in one pass.
import type { FrontEnd } from '../front-end';
import { lowerClassFile } from './classes';
import { lowerEcf } from './ecf';

export const EIFFEL: FrontEnd[] = [
  { files: /\.e$/i, isSource: true, lower: lowerClassFile },
  { files: /\.ecf$/i, isSource: true, lower: lowerEcf },
];
