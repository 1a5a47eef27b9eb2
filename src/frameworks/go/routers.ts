// Which router an expression is: where it is made or received, followed through groups, variables, fields and results.
import { posix } from 'node:path';
import type { Place, SourceFile } from '../../link/source-file';
import { placesOf } from '../../link/types/members';
import { partsOf } from '../../link/types/structure';
import { calleesOf } from '../../link/values/callees';
import {
  type CallExpr,
  type ExprId,
  type ExprOf,
  type FunctionExpr,
  type ParameterExpr,
  UNKNOWN_EXPR,
} from '../../model/expressions';
import type { Output } from '../framework';
import { joinPaths } from '../paths';
import type { RouterEndpoint } from '../routers/claims';
import { parameterKey } from '../routers/identity';
import { delegatesOf, embeddedIn, storedIn } from './holders';
import { calleeName, HANDLER_TYPE, MAKES_ROUTER, ROUTER_TYPE, typeName } from './libraries';
import { argumentAt, type Code, givenTo, isOpen, plainPath, textsOf } from './patterns';

export interface Router {
  key: string;
  origin: NonNullable<RouterEndpoint['origin']>;
  /** Of the groups that one call of a function makes, which have no key of their own. */
  prefix: string;
  /** Its path depends on what the function around it is given. */
  isOpen?: boolean;
  /** It is made on the spot, and is no group of another. */
  isFresh?: boolean;
  /** What `http.StripPrefix` takes off before it. */
  stripped?: string;
}

export const MAKES_GROUP = /^(Group|Route|With)$/;

/** What is served under a path that is not known hangs from a root that may have a prefix. */
export function unknownAbove(key: string, { origin }: Router): Router {
  return { key: `above ${key}`, prefix: '', origin: { ...origin, mayHavePrefix: true } };
}

/** Of what an interface's method returns. */
export function resultKey({ file, slot }: Place): string {
  return `result ${file.nodeId(slot.node)}`;
}

function isNilTest(file: SourceFile, id: ExprId): boolean {
  const test = file.expr(id);
  return test.kind === 'equals' && (file.expr(test.right) as ExprOf<'literal'>).value === null;
}

export class Routers {
  /** The expressions that are being followed, since a field may be given a group of itself. */
  private readonly open = new Set<object>();

  constructor(private readonly out: Output) {}

  root(key: string, file: SourceFile, name: string, mayHavePrefix?: boolean): Router {
    const app = { id: file.path, folder: this.out.linker.project.packageOf(file.path) };
    return { key, prefix: '', origin: { framework: name.split(' ')[0]!, app, mayHavePrefix } };
  }

  byDefault(file: SourceFile): Router {
    return this.root(`default ${posix.dirname(file.path)}`, file, 'net/http');
  }

  keyOf(file: SourceFile, call: CallExpr): string {
    this.out.sourceIn(file, call.line);
    return `${file.path}@${file.idOf(call)}`;
  }

  /** The argument that holds a group's path. */
  groupPath({ origin }: Router, code: Code, call: CallExpr): Code | undefined {
    const { name } = code.file.expr(call.callee) as ExprOf<'member'>;
    return name === (origin.framework === 'gin' ? 'Group' : 'Route') ? argumentAt(code, call.args, 0) : undefined;
  }

  of(code: Code): Router[] {
    const expr = code.file.expr(code.id);
    if (this.open.has(expr)) return [];
    this.open.add(expr);
    const found = this.out.linker.tracker.step([], () => this.find(code));
    this.open.delete(expr);
    return [...new Map(found.map((router) => [`${router.key} ${router.prefix} ${router.stripped}`, router])).values()];
  }

  private find(code: Code): Router[] {
    const { linker } = this.out;
    const { file, id } = code;
    const expr = file.expr(id);
    const any = (ids: readonly number[]): Router[] => ids.flatMap((inner) => this.of({ ...code, id: inner }));
    if (!/^(local|conditional|parameter|call|name|member)$/.test(expr.kind)) return [];
    const type = linker.types.typeOf(file, id);
    const [part] = partsOf(linker.types, type);
    if (part?.kind === 'structure') {
      const embedded = embeddedIn(linker, part).flatMap((place) => this.heldIn(place));
      return embedded.length > 0 ? embedded : delegatesOf(linker, part).flatMap((inner) => this.of(inner));
    }
    if (part && part.kind !== 'library' && part.kind !== 'unknown') return [];
    const name = typeName(linker, type);
    if (expr.kind === 'conditional') {
      // A router that is made only where none is given is no second one.
      const given = any([expr.otherwise]);
      return given.length > 0 && isNilTest(file, expr.test) ? given : [...any([expr.then]), ...given];
    }
    if (expr.kind === 'parameter') return this.ofParameter(code, expr, name);
    if (expr.kind === 'call') return this.ofCall(code, expr);
    if (expr.kind === 'local') {
      const held = any(expr.states ?? [expr.value ?? UNKNOWN_EXPR]);
      const isZero = held.length === 0 && expr.origin === undefined && name === 'net/http ServeMux';
      return isZero ? [this.root(`${file.path}@${this.out.sourceIn(file, 1).line}:${id}`, file, name)] : held;
    }
    if (expr.kind === 'member' && expr.name === 'RouterGroup' && !name) return any([expr.object]);
    const call = expr.kind === 'member' && /^\d/.test(expr.name) && file.expr(expr.object);
    if (call && call.kind === 'call') return this.ofCall(code, call, Number(expr.name));
    if (name === 'net/http DefaultServeMux') return [this.byDefault(file)];
    return placesOf(linker.types.declarationsOf(file, id)).flatMap((place) => this.heldIn(place));
  }

  private heldIn(place: Place): Router[] {
    const { linker } = this.out;
    const { file, slot } = place;
    const name = typeName(linker, linker.types.typeOfSlot(file, slot));
    const initial = slot.value === undefined ? [] : this.of({ file, id: slot.value });
    if (initial.length > 0 || !(ROUTER_TYPE.test(name) || HANDLER_TYPE.test(name))) return initial;
    const stored = storedIn(linker, place).flatMap((code) => this.of(code));
    return stored.length > 0 || !ROUTER_TYPE.test(name)
      ? stored.map((router) => ({ ...router, isFresh: false }))
      : [this.received(`${file.nodeId(slot.node)} ${slot.name}`, file, name)];
  }

  /** One whose maker is not known here. Only gin's engine is sure to be a root. */
  private received(key: string, file: SourceFile, name: string): Router {
    return this.root(key, file, name, name !== 'gin Engine' && name !== 'net/http ServeMux');
  }

  private ofParameter(code: Code, parameter: ParameterExpr, name: string): Router[] {
    const { file } = code;
    const given = givenTo(code, parameter);
    if (given) return 'id' in given ? this.of(given) : [];
    if (!ROUTER_TYPE.test(name)) return [];
    const owner = file.expr(parameter.function) as FunctionExpr;
    const context = file.expr(owner.expected ?? UNKNOWN_EXPR);
    const groups = context.kind === 'argumentOf' ? this.groupsOf(code, file.expr(context.call) as CallExpr) : [];
    return groups.length > 0
      ? groups
      : [this.received(parameterKey(this.out, file, owner, parameter.index), file, name)];
  }

  groupsOf(code: Code, call: CallExpr): Router[] {
    const { linker } = this.out;
    const callee = code.file.expr(call.callee);
    if (callee.kind !== 'member' || !MAKES_GROUP.test(callee.name)) return [];
    return this.of({ ...code, id: callee.object }).flatMap((parent) => {
      const path = this.groupPath(parent, code, call);
      const group = { ...parent, isFresh: false, isOpen: parent.isOpen || (path && isOpen(linker, path)) };
      const isOfRow = path && code.row?.has(code.file.expr(path.id));
      if (!code.frame?.function && !isOfRow) return { ...group, key: this.keyOf(code.file, call) };
      const paths = path && !group.isOpen ? textsOf(linker, path) : [''];
      if (paths.length === 0) return unknownAbove(this.keyOf(code.file, call), parent);
      return paths.map((own) => ({ ...group, prefix: joinPaths(parent.prefix, plainPath(own)) }));
    });
  }

  private ofCall(code: Code, call: CallExpr, position = 0): Router[] {
    const { out } = this;
    const { linker } = out;
    const { file } = code;
    const name = calleeName(linker, file, call);
    if (MAKES_ROUTER.test(name)) return [{ ...this.root(this.keyOf(file, call), file, name), isFresh: true }];
    const wrapped = (): Router[] => call.args.flatMap((id) => this.of({ ...code, id }));
    if (name === 'net/http StripPrefix') {
      const [prefix = ''] = textsOf(linker, argumentAt(code, call.args, 0));
      return wrapped().map((router) => ({ ...router, stripped: joinPaths(prefix, router.stripped ?? '') }));
    }
    const callee = file.expr(call.callee);
    if (callee.kind === 'member' && placesOf(linker.types.declarationsOf(file, call.callee)).length === 0) {
      const isChained = /^(Use|Any|GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/.test(callee.name);
      const made = isChained ? this.of({ ...code, id: callee.object }) : this.groupsOf(code, call);
      if (made.length > 0) return made;
    }
    const [demanded] = placesOf(linker.types.declarationsOf(file, call.callee)).filter(({ slot }) => slot.overloads);
    const result = demanded ? typeName(linker, linker.types.typeOf(file, file.idOf(call))) : '';
    if (ROUTER_TYPE.test(result)) return [this.root(resultKey(demanded!), file, result)];
    const returned = calleesOf(linker.values, file, call).flatMap(({ value }) =>
      value.kind === 'function' ? this.returnedBy(value.file, value.expr, position) : [],
    );
    // Middleware hands on to the router that it is given.
    return returned.length === 0 ? wrapped() : returned.map((router) => this.ofFactory(router, file, call));
  }

  returnedBy(file: SourceFile, { returns = [] }: FunctionExpr, position = 0): Router[] {
    return returns.flatMap(({ expr }) => {
      const result = file.expr(expr);
      return this.of({ file, id: result.kind === 'array' ? (result.items[position] ?? UNKNOWN_EXPR) : expr });
    });
  }

  /** Each call of a factory makes a router of its own, which also has what the factory registered. */
  private ofFactory(made: Router, file: SourceFile, call: CallExpr): Router {
    if (!made.isFresh) return made;
    const key = `${made.key} ${this.keyOf(file, call)}`;
    const source = { file: '', line: 0 };
    const { origin } = made;
    this.out.claim({ kind: 'router-mount', router: key, child: made.key, path: '', source, origin, handlers: [] });
    return { ...made, key };
  }
}
