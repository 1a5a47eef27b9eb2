// How an answer names what the graph could not see.
import type { Problem, Unresolved } from '../../model/graph';
import { list, type List } from './report';
import { at, code, prose } from './text';

function siteLine(site: Unresolved): string {
  if (site.kind === 'caller') return `the library ${code(site.name)} may call ${code(site.from)}${at(site)}`;
  if (site.kind === 'limit') return `the limit on ${prose(site.name)} was met${at(site)}`;
  if (site.kind !== 'request') return `${site.kind} of ${code(site.name)}${at(site)}`;
  return `request ${site.name === '?' ? '' : `${code(site.name)} `}whose URL is not known${at(site)}`;
}

export function siteList(title: string, sites: readonly Unresolved[]): List {
  return list(title, sites, siteLine);
}

export function problemList(problems: readonly Problem[]): List {
  return list('Problems that leave files partly or wholly unread', problems, ({ file, line, message }) => {
    return `${code(line === undefined ? file : `${file}:${line}`)}: ${prose(message)}`;
  });
}
