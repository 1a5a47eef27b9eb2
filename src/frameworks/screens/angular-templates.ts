// An Angular template renders the components whose selectors it uses, and navigates by its router links.
import { posix } from 'node:path';
import { scanTemplate, type TemplateUse } from '../../languages/html';
import type { Lazy } from '../../link/values/value';
import type { Output } from '../framework';
import { siteRequests } from '../requests/follower';
import { claimRequests } from '../requests/plugin';
import { publish, subscribe } from '../topics';

export function linkTemplate(out: Output, metadata: Lazy | undefined): void {
  const { file, linker } = out;
  const setting = (name: string): string[] => linker.values.strings(linker.values.member(metadata, name));
  for (const selector of setting('selector').flatMap((list) => list.split(',')))
    subscribe(out, `element ${selector.trim()}`, out.owner);
  const path = setting('templateUrl').map((url) => posix.join(posix.dirname(file.path), url))[0];
  const uses =
    path === undefined
      ? setting('template').flatMap(scanTemplate)
      : ((linker.project.config(path)?.uses ?? []) as TemplateUse[]);
  for (const { kind, text, line } of uses) {
    const source = path === undefined ? out.source : { file: path, line: line + 1 };
    if (kind === 'element') publish(out, `element ${text}`, { kind: 'renders', source });
    else claimRequests(out, siteRequests(file, [{ channel: 'navigation', method: 'GET', url: [text] }]), { source });
  }
}
