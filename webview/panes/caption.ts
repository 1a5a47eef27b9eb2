// What stands above a picture: where it is, what it adds up to, and what it may be missing.
import type { Picture } from '../../src/queries/views/picture';
import type { Actions } from '../actions';
import { element } from '../dom';
import type { Child } from '../dom';
import { sourceLink } from './source-link';

export function captionOf({ title, summary, risk, caveat, trail }: Picture, actions: Actions): Child[] {
  const crumbs = (trail ?? []).map(({ label, opens }) =>
    element('button', { click: () => actions.visit(opens) }, label),
  );
  return [
    crumbs.length > 0 && element('nav', { 'aria-label': 'Folders above' }, ...crumbs),
    element('h1', { title }, title),
    element(
      'p',
      { class: 'summary' },
      risk && element('span', { class: `risk ${risk.level}`, title: risk.reasons.join('\n') }, `${risk.level} risk`),
      ...summary.split(/(?<=· )/).map((part) => element('span', { class: 'part' }, part)),
    ),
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
