import { cpp } from './cpp';
import { csharp } from './csharp';
import { dart } from './dart';
import { eiffel } from './eiffel';
import { go } from './go';
import { java } from './java';
import { python } from './python';
import type { RulesByLanguage } from './rules';
import { rust } from './rust';

export const LANGUAGE_RULES: RulesByLanguage = { cpp, csharp, dart, eiffel, go, java, python, rust };
