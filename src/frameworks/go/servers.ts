// The endpoints of net/http, chi and gin.
import { posix } from 'node:path';
import type { Place } from '../../link/source-file';
import { placesOf } from '../../link/types/members';
import { argumentsOfCall } from '../../link/values/calls';
import type { Frame } from '../../link/values/value';
import { type CallExpr, type FunctionExpr, UNKNOWN_EXPR } from '../../model/expressions';
import type { Framework, Output } from '../framework';
import { parameterKey } from '../routers/identity';
import { calleeName, evaluateText, ROUTER_TYPE, typeName } from './libraries';
import { type Code, isOpen, isRegistrar } from './patterns';
import { type Reading, REGISTERS, Registration } from './registration';
import { MAKES_GROUP, type Router, Routers } from './routers';

type Callee = Pick<Code, 'file'> & { expr: FunctionExpr };

function functionAt({ file, slot }: Place): Callee[] {
  const expr = file.expr(slot.value ?? slot.overloads?.[0] ?? UNKNOWN_EXPR);
  return expr.kind === 'function' ? [{ file, expr }] : [];
}

function receiversOf({ out, routers }: Reading, code: Code, call: CallExpr): Router[] {
  const callee = code.file.expr(call.callee);
  if (callee.kind !== 'member') return [];
  const name = calleeName(out.linker, code.file, call);
  if (!name) return routers.of({ ...code, id: callee.object });
  const isOfDefault = name.startsWith('net/http Handle');
  return isOfDefault ? [routers.root(`default ${posix.dirname(code.file.path)}`, code.file, name)] : [];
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
  const { values, tracker } = reading.out.linker;
  for (let open = code.frame; open; open = open.caller) if (open.function === expr) return;
  const frame: Frame = {
    function: expr,
    args: argumentsOfCall(values, code.file, call, code.frame),
    caller: code.frame,
  };
  for (const [use, id] of expr.sites ? file.facts.sites.slice(...expr.sites) : [])
    if (use === 'call') tracker.step(undefined, () => read(reading, { file, id, frame }));
}

function calleesOf({ linker }: Output, { file }: Code, call: CallExpr): Callee[] {
  if (/^(name|member)$/.test(file.expr(call.callee).kind))
    return placesOf(linker.types.declarationsOf(file, call.callee)).flatMap(functionAt);
  const type = linker.types.typeOf(file, call.callee);
  return type.kind === 'function' ? [type] : [];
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
      if (mayRegister && !isOpenIn(code)) replay(reading, code, call, callee);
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
  for (const registration of registrations(code)) if (!registration.isOpen(name)) registration.read(name);
}

/** What an interface's method is passed, each method behind it is. */
export function passOnRouters(out: Output, demanded: Place, method: Place): void {
  const { linker } = out;
  const [[from], [to]] = [functionAt(demanded), functionAt(method)];
  if (!from || !to || method.file.isTest) return;
  to.expr.parameters.forEach((id, index) => {
    if (!ROUTER_TYPE.test(typeName(linker, linker.types.typeOf(to.file, id)))) return;
    const [router, child] = [from, to].map(({ file, expr }) => parameterKey(out, file, expr, index)) as [
      string,
      string,
    ];
    out.claim({ kind: 'router-mount', router, child, path: '', source: out.source, handlers: [] });
  });
}

export const goServers: Framework = {
  languages: ['go'],
  evaluate: evaluateText,

  register({ expr, argumentSites }, out) {
    const { file } = out;
    if (file.isTest || expr.form) return;
    read({ out, routers: new Routers(out), outermost: expr, sites: argumentSites }, { file, id: file.idOf(expr) });
  },
};
