// The only module that knows the webview toolkit, which is archived upstream and may have to be replaced.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeDropdown,
  vsCodeOption,
  vsCodeProgressRing,
  vsCodeTextField,
} from '@vscode/webview-ui-toolkit';
import { element } from './dom';
import { icon } from './icons';
import type { IconName } from './icons';

provideVSCodeDesignSystem().register(
  vsCodeButton(),
  vsCodeDropdown(),
  vsCodeOption(),
  vsCodeProgressRing(),
  vsCodeTextField(),
);

export type Field = HTMLElement & { value: string };

export function button(
  label: string,
  click: () => void,
  appearance: 'primary' | 'secondary' = 'secondary',
): HTMLElement {
  return element('vscode-button', { appearance, click }, label);
}

export function iconButton(name: IconName, label: string, click: () => void): HTMLElement {
  return element('vscode-button', { appearance: 'icon', 'aria-label': label, title: label, click }, icon(name));
}

export function textField(label: string): Field {
  return element('vscode-text-field', { placeholder: label, 'aria-label': label }) as Field;
}

export function dropdown(
  label: string,
  options: { id: string; name: string }[],
  chosen: string,
  choose: (id: string) => void,
): HTMLElement {
  return element(
    'vscode-dropdown',
    { 'aria-label': label, change: (event: Event) => choose((event.target as Field).value) },
    ...options.map(({ id, name }) => element('vscode-option', { value: id, selected: id === chosen }, name)),
  );
}

export function spinner(): HTMLElement {
  return element('vscode-progress-ring');
}
