import type { Framework } from '../framework';
import { claimActions, controllerAt } from './controllers';
import { registerCall, registerImplementations } from './minimal-apis';

const aspNet: Framework = {
  languages: ['csharp'],

  classify: (place, linker) => controllerAt(linker, place) && { type: 'controller', framework: 'aspnet' },

  declaration(place, out) {
    if (out.file.isTest) return;
    const controller = controllerAt(out.linker, place);
    if (controller) claimActions(out, controller);
    registerImplementations(out, place);
  },

  register({ expr }, out) {
    if (!out.file.isTest && !expr.form) registerCall(out, expr);
  },
};

export const CSHARP: Framework[] = [aspNet];
