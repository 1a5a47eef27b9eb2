// Whether the graph can be answered from, and if not, what has to be done.
import { UserError } from '../model/errors';
import { messageOf } from '../store/failures';

export interface Readiness {
  /** `stale`: the stored graph no longer fits the folder, and is not replaced unasked. */
  state: 'fresh' | 'stale' | 'empty' | 'error';
  reason?: string;
  requiredAction?: string;
}

export const FRESH: Readiness = { state: 'fresh' };

export const EMPTY: Readiness = {
  state: 'empty',
  reason: 'No source file was found in this folder.',
  requiredAction: 'Check that this is the right folder, and that no .gitignore excludes its code.',
};

export const WOULD_BE_EMPTIED: Readiness = {
  state: 'stale',
  reason: 'No source file is left in this folder, so its stored graph was not replaced.',
  requiredAction:
    'Bring the files back, or correct the .gitignore that excludes them. ' +
    'If they are meant to be gone, run `throughline index --force` (`index_project` with `force`).',
};

export function failed(error: unknown): Readiness {
  const requiredAction =
    error instanceof UserError
      ? 'Make the folder readable, and ask again.'
      : 'Ask again. If that fails too, delete `.pixelcontextifly/cache`.';
  return { state: 'error', reason: messageOf(error), requiredAction };
}

/** Stands in for an answer that would be stale or emptily true. */
export class Blocked extends UserError {
  constructor(
    readonly readiness: Readiness,
    options?: ErrorOptions,
  ) {
    super(`blocked (${readiness.state}): ${readiness.reason}\n${readiness.requiredAction}`, options);
  }
}
