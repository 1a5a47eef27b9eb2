// What stands above a picture: where it is, what it adds up to, and what it may be missing.
import type { Picture } from '../../src/queries/views/picture';
import type { Actions } from '../actions';
import { element } from '../dom';
import type { Child } from '../dom';
import { icon } from '../icons';
import type { Navigator } from '../navigator';
import { sourceLink } from './source-link';

function pinButton(navigator: Navigator): HTMLElement {
  const { isPinned } = navigator.state;
  const title = isPinned ? 'Follow the cursor again' : 'Stay here when the cursor moves';
  const click = (): void => navigator.set({ isPinned: !isPinned });
  return element(
    'button',
    { class: 'chip pin', 'aria-pressed': String(isPinned), title, click },
    icon('pin'),
    isPinned ? 'Pinned' : 'Pin',
  );
}

export function captionOf(picture: Picture, navigator: Navigator, actions: Actions, followsCursor: boolean): Child[] {
  const { title, summary, risk, caveat, trail } = picture;
  const clear = element('button', { class: 'text-link', click: () => navigator.clearFilters() }, 'Clear');
  const crumbs = (trail ?? []).map(({ label, opens }) =>
    element('button', { class: 'text-link', click: () => actions.visit(opens) }, label),
  );
  return [
    crumbs.length > 0 && element('nav', { class: 'trail', 'aria-label': 'Folders above' }, ...crumbs),
    followsCursor && navigator.place.subject.kind === 'neighbourhood' && pinButton(navigator),
    element('h1', { title }, title),
    element(
      'p',
      { class: 'summary' },
      risk && element('span', { class: `risk ${risk.level}`, title: risk.reasons.join('\n') }, `${risk.level} risk`),
      ...summary.split(/(?<=· )/).map((part) => element('span', { class: 'part' }, part)),
    ),
    navigator.isFiltered && element('p', { class: 'filtered' }, 'The picture is filtered; the totals are not. ', clear),
    caveat &&
      element(
        'details',
        { class: 'caveat' },
        element('summary', {}, caveat.text),
        element(
          'ul',
          {},
          ...caveat.sites.map(({ text, source }) => element('li', {}, text, sourceLink(source, actions))),
        ),
      ),
  ];
}
