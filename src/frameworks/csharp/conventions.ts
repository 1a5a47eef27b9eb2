// Conventional routes, which reach the actions that have no route of their own.
import { CONVENTIONAL_ROUTES } from '../../languages/csharp/scope';
import { scopesOf } from '../../link/languages/csharp/scopes';
import { argumentsOfCall } from '../../link/values/calls';
import { argumentFor } from '../../link/values/parameters';
import type { CallExpr, ExprOf } from '../../model/expressions';
import type { Output } from '../framework';
import { type RouteValues, templatesByConvention } from './templates';

const DEFAULT_TEMPLATE = '{controller=Home}/{action=Index}/{id?}';

export function conventionalTemplates(out: Output, action: RouteValues): string[] {
  const { names, project, values } = out.linker;
  const { projects } = scopesOf(names);
  return names.marked(CONVENTIONAL_ROUTES).flatMap(({ file, id }) => {
    // An app also serves the controllers of the projects that it refers to.
    if (file.isTest || !projects.sees(projects.of(file.path), out.file.path)) return [];
    project.readPositions(file);
    const call = file.expr(id) as CallExpr;
    const callee = file.expr(out.linker.types.chosen(file, call.callee)) as ExprOf<'member'>;
    if (callee.name === 'MapDefaultControllerRoute') return templatesByConvention(DEFAULT_TEMPLATE, {}, action);
    const args = argumentsOfCall(values, file, call, undefined);
    const hasArea = callee.name === 'MapAreaControllerRoute';
    const given = argumentFor(args, hasArea ? 3 : 2, 'defaults');
    const defaults: RouteValues = {};
    for (const name of ['area', 'controller', 'action']) defaults[name] = values.strings(values.member(given, name))[0];
    if (hasArea) defaults.area = values.strings(argumentFor(args, 1, 'areaName'))[0];
    return values
      .strings(argumentFor(args, hasArea ? 2 : 1, 'pattern'))
      .flatMap((template) => templatesByConvention(template, defaults, action));
  });
}
