import type { Framework } from '../framework';
import { spring } from './spring';

export const JAVA: Framework[] = [spring];
