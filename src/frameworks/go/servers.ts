// The endpoints of net/http, chi and gin.
import { handlerKey } from '../../link/file-output';
import type { Place } from '../../link/source-file';
import { placesOf } from '../../link/types/members';
import { argumentsOfCall } from '../../link/values/calls';
import { allHold, canBe } from '../../link/values/conditions';
import type { Frame } from '../../link/values/value';
import { type CallExpr, type FunctionExpr, UNKNOWN_EXPR } from '../../model/expressions';
import type { Framework, Output } from '../framework';
import { parameterKey } from '../routers/identity';
import { calleeName, evaluateText, ROUTER_TYPE, typeName } from './libraries';
import { type Code, isOpen, isRegistrar } from './patterns';
import { type Reading, REGISTERS, Registration } from './registration';
import { MAKES_GROUP, resultKey, type Router, Routers } from './routers';
import { perRow } from './tables';

type Callee = Pick<Code, 'file'> & { expr: FunctionExpr };

function functionAt({ file, slot }: Place): Callee[] {
  const expr = file.expr(slot.value ?? slot.overloads?.[0] ?? UNKNOWN_EXPR);
  return expr.kind === 'function' ? [{ file, expr }] : [];
}

function receiversOf({ out, routers }: Reading, code: Code, call: CallExpr): Router[] {
  const callee = code.file.expr(call.callee);
  if (callee.kind !== 'member') return [];
  const name = calleeName(out.linker, code.file, call);
  if (!name || name.includes('.')) return routers.of({ ...code, id: callee.object });
  const isOfDefault = name.startsWith('net/http Handle');
  return isOfDefault ? [routers.byDefault(code.file)] : [];
}

/** `addRoutes(r)` makes the function's parameter stand for the router. */
function claimPassing(reading: Reading, code: Code, call: CallExpr, { file, expr }: Callee): void {
  const { out, routers } = reading;
  const { linker } = out;
  call.args.forEach((id, index) => {
    const parameter = expr.parameters[index];
    if (parameter === undefined || !ROUTER_TYPE.test(typeName(linker, linker.types.typeOf(file, parameter)))) return;
    for (const router of routers.of({ ...code, id }))
      if (!router.isOpen) new Registration(reading, code, call, router).mount(parameterKey(out, file, expr, index), '');
  });
}

/** Reads a function's calls again with the arguments of one call of it. */
function replay(reading: Reading, code: Code, call: CallExpr, { file, expr }: Callee): void {
  const { values, tracker, project } = reading.out.linker;
  for (let open = code.frame; open; open = open.caller) if (open.function === expr) return;
  const frame: Frame = {
    function: expr,
    args: argumentsOfCall(values, code.file, call, code.frame),
    caller: code.frame,
  };
  // Behind an interface, it is not known which function takes the path.
  if (!expr.returns && call.args.some((id) => reading.routers.of({ ...code, id }).length > 0))
    reading.out.linker.tracker.past('routers', undefined);
  project.readPositions(file);
  const tests = new Map(expr.forwards?.map(({ expr: id, when }) => [id, when]));
  const [start, end] = expr.sites ?? [0, 0];
  for (let site = start; site < end; site++) {
    const [use, id] = file.facts.sites[site]!;
    if (use !== 'call' || canBe(true, allHold(values, file, tests.get(id), frame)).length === 0) continue;
    const key = handlerKey(file, [site - ((file.expr(id) as CallExpr).siteCount ?? 0), site]);
    tracker.step(undefined, () => read({ ...reading, inner: [...reading.inner, key] }, { file, id, frame }));
  }
}

function calleesOf({ linker }: Output, { file }: Code, call: CallExpr): Callee[] {
  if (/^(name|member)$/.test(file.expr(call.callee).kind))
    return placesOf(linker.types.declarationsOf(file, call.callee)).flatMap(functionAt);
  const type = linker.types.typeOf(file, call.callee);
  return type.kind === 'function' ? [type] : [];
}

/** The code in the arguments belongs to the endpoints that the callers of the function around it make. */
function leaveToCallers({ out, sites }: Reading, { frame }: Code): void {
  if (!frame) out.handler(sites);
}

/** Inside one call of a function, only that counts which is open without the call. */
function read(reading: Reading, code: Code): void {
  const { linker } = reading.out;
  const call = code.file.expr(code.id) as CallExpr;
  const anywhere = { file: code.file, id: code.id };
  const callees = call.args.length > 0 ? calleesOf(reading.out, code, call) : [];
  for (const callee of callees) {
    const isOpenIn = (at: Code): boolean =>
      call.args.some(
        (id) => isOpen(linker, { ...at, id }) || reading.routers.of({ ...at, id }).some((one) => one.isOpen),
      );
    const mayRegister = isRegistrar(linker, callee.file, callee.expr);
    if (!code.frame || isOpenIn(anywhere)) {
      claimPassing(reading, code, call, callee);
      if (!mayRegister) continue;
      if (isOpenIn(code)) leaveToCallers(reading, code);
      else for (const row of perRow(linker, code, call.args)) replay(reading, row, call, callee);
    }
  }
  const member = code.file.expr(call.callee);
  if (callees.length > 0 || member.kind !== 'member' || !REGISTERS.test(member.name)) return;
  const { name } = member;
  const registrations = (at: Code): Registration[] =>
    receiversOf(reading, at, call).map((router) => new Registration(reading, at, call, router));
  if (
    code.frame &&
    (name === 'Use' || MAKES_GROUP.test(name) || !registrations(anywhere).some((one) => one.isOpen(name)))
  )
    return;
  if (registrations(code).length === 0) return;
  for (const registration of perRow(linker, code, [member.object, ...call.args]).flatMap(registrations)) {
    if (!registration.isOpen(name)) registration.read(name);
    else if (name !== 'Use' && !MAKES_GROUP.test(name)) leaveToCallers(reading, code);
  }
}

/** What an interface's method is passed, each method behind it is, and it returns what they do. */
export function passOnRouters(out: Output, demanded: Place, method: Place): void {
  const { linker } = out;
  const [[from], [to]] = [functionAt(demanded), functionAt(method)];
  if (!from || !to || method.file.isTest) return;
  const mount = (router: string, child: string): void =>
    out.claim({ kind: 'router-mount', router, child, path: '', source: out.source, handlers: [] });
  if (ROUTER_TYPE.test(typeName(linker, linker.types.resultOf(to.file, to.expr))))
    for (const { key } of new Routers(out).returnedBy(to.file, to.expr)) mount(resultKey(demanded), key);
  to.expr.parameters.forEach((id, index) => {
    if (ROUTER_TYPE.test(typeName(linker, linker.types.typeOf(to.file, id))))
      mount(parameterKey(out, from.file, from.expr, index), parameterKey(out, to.file, to.expr, index));
  });
}

export const goServers: Framework = {
  languages: ['go'],
  evaluate: evaluateText,

  register({ expr, argumentSites }, out) {
    const { file } = out;
    if (file.isTest || expr.form) return;
    read(
      { out, routers: new Routers(out), outermost: expr, sites: argumentSites, inner: [] },
      { file, id: file.idOf(expr) },
    );
  },
};
