// The keys that work anywhere in the explorer.
import type { Actions } from './actions';
import type { Navigator } from './navigator';
import type { SearchBox } from './panes/search-box';

const STEP_OF_KEY: Record<string, number> = { '[': -1, ']': 1 };

export function listenForShortcuts(navigator: Navigator, search: SearchBox, actions: Actions): void {
  addEventListener('keydown', (event) => {
    if (event.target === search.field || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    const step = STEP_OF_KEY[event.key];
    if (step) navigator.go(step);
    else if (event.key === 'Escape') actions.select(undefined);
    else if (event.key === '/') {
      event.preventDefault();
      search.field.focus();
    }
  });
}
