// Follows a call through the project's wrappers to the requests that it ends in.
// A function's summary is the calls in it whose requests a caller can still change; only those are evaluated per caller.
import type { Linker } from '../../link/linker';
import type { SourceFile } from '../../link/source-file';
import type { FileAnswers } from '../../link/tracker';
import { calleesOf } from '../../link/values/callees';
import { argumentsOfCall, frameOf, libraryCall } from '../../link/values/calls';
import { whereAll } from '../../link/values/conditions';
import { MOST_OPTIONS } from '../../link/values/options';
import {
  ABSENT,
  type Frame,
  type FunctionValue,
  type Lazy,
  type LibraryCall,
  libraryResult,
  type Options,
} from '../../link/values/value';
import type { CallExpr, Forward, FunctionExpr } from '../../model/expressions';
import { offerKey } from '../../model/offers';
import type { Request } from '../claims';
import { openTo, parseAddress, signatureOf } from './address';
import type { Found, Reading, RequestReader } from './reader';

interface Summary {
  forward: Forward;
  /** Its requests as they are without a caller. */
  keys: string[];
}

const DEEPEST_WRAPPER = 10;

/** A request as one call site makes it. */
export interface SiteRequest extends Request {
  /** A caller may still change it. */
  isParametric: boolean;
}

export function siteRequests(file: SourceFile, requests: readonly Found[]): SiteRequest[] {
  const byKey = new Map<string, SiteRequest>();
  for (const { channel, method, url, methodUnknowns = [], depth = 0, refines = [] } of requests) {
    const address = parseAddress(url, file);
    if (!address || (channel !== 'http' && address.isRelative)) continue;
    const key = `${file.path} ${depth} ${channel} ${method} ${signatureOf(address)}`;
    const isParametric = (address.openTo ?? openTo(methodUnknowns, file)) !== undefined;
    if (!byKey.get(key)?.isParametric) byKey.set(key, { channel, method, address, key, refines, isParametric });
  }
  return [...byKey.values()];
}

export class RequestFollower implements Reading {
  private readonly atSites: FileAnswers<CallExpr, SiteRequest[]> = new Map();
  private readonly summaries: FileAnswers<FunctionExpr, Summary[]> = new Map();

  constructor(
    readonly linker: Linker,
    private readonly readers: readonly RequestReader[],
  ) {}

  /** The requests of a call, with the parameters of the functions around it unknown. */
  at(file: SourceFile, call: CallExpr): SiteRequest[] {
    return this.linker.tracker.askOf(this.atSites, file.path, call, [], () =>
      this.linker.tracker.upTo(MOST_OPTIONS, 'requests', siteRequests(file, this.ofCall(file, call, undefined, 0))),
    );
  }

  through(callee: Lazy, args: Lazy[], { call }: LibraryCall): Found[] {
    return this.linker.values.of(callee).flatMap(({ value }) => {
      if (value.kind === 'function') return this.ofFunction(value, () => args, false, 0);
      return value.kind === 'library' ? this.read(libraryResult(value, { ...call, args }) as LibraryCall) : [];
    });
  }

  summaryOf(file: SourceFile, expr: FunctionExpr): Summary[] {
    return this.linker.tracker.askOf(this.summaries, file.path, expr, [], () =>
      (expr.forwards ?? []).flatMap((forward) => {
        const call = file.expr(forward.expr) as CallExpr;
        if (this.isRecursive(file, call, expr)) return [];
        const open = this.at(file, call).filter(({ isParametric }) => isParametric);
        return open.length > 0 || this.mayBeClient(file, call) ? { forward, keys: open.map(({ key }) => key) } : [];
      }),
    );
  }

  /** Most functions wrap nothing, and their callers must not be relinked whenever something below them is edited. */
  private summariesOf({ file, expr }: FunctionValue): Summary[] {
    if (!expr.forwards) return [];
    const { tracker } = this.linker;
    return tracker.summarised(
      () => {
        const summaries = this.summaryOf(file, expr);
        return tracker.limit === 'depth' ? tracker.past('wrappers', summaries) : summaries;
      },
      (list) => (list.length === 0 ? offerKey.wrappers(file.path) : undefined),
    );
  }

  private isRecursive(file: SourceFile, call: CallExpr, owner: FunctionExpr): boolean {
    return calleesOf(this.linker.values, file, call).some(
      ({ value }) => value.kind === 'function' && value.expr === owner,
    );
  }

  /** A call of something that a caller supplies, with what looks like a path. */
  private mayBeClient(file: SourceFile, call: CallExpr): boolean {
    const { values } = this.linker;
    const [first] = call.args;
    const isSupplied = calleesOf(values, file, call).some(
      ({ value }) => value.kind === 'unknown' && value.origin === 'parameter',
    );
    if (!isSupplied || first === undefined || call.form) return false;
    return values.evaluate(file, first).some(({ value }) => {
      if (value.kind === 'unknown') return /^(url|path|endpoint)$/.test(value.name ?? '');
      return value.kind === 'text' && value.parts.some((part) => typeof part === 'string' && /^\S*\/\w/.test(part));
    });
  }

  private read(call: LibraryCall): Found[] {
    for (const reader of this.readers) {
      const requests = reader(call, this);
      if (requests) return requests;
    }
    return [];
  }

  private ofCall(file: SourceFile, call: CallExpr, frame: Frame | undefined, depth: number): Found[] {
    const { values } = this.linker;
    const callees = calleesOf(values, file, call, frame);
    const isWrapper = callees.some(({ value }) => value.kind === 'function' && this.summariesOf(value).length > 0);
    return (isWrapper ? values.evaluate(file, call.callee, frame) : callees).flatMap(({ value }) => {
      if (value.kind === 'library') return this.read(libraryCall(values, value, file, call, frame));
      if (value.kind !== 'function' || call.form === 'new') return [];
      return this.ofFunction(value, () => argumentsOfCall(values, file, call, frame), call.isEager ?? false, depth);
    });
  }

  private ofFunction(callee: FunctionValue, args: () => Lazy[], isEager: boolean, depth: number): Found[] {
    const { tracker, values } = this.linker;
    const { file } = callee;
    const summaries = this.summariesOf(callee);
    if (depth >= DEEPEST_WRAPPER && summaries.length > 0) return tracker.past('wrappers', []);
    const frame = summaries.length > 0 ? frameOf(callee, args()) : undefined;
    return summaries.flatMap(({ forward, keys }) => {
      // What a factory's products request belongs to their callers, and not to the constant that holds them all.
      if (forward.isNested && isEager) return [];
      const isReached =
        forward.isNested ||
        whereAll(
          values,
          file,
          forward.when,
          frame,
          () => ABSENT,
          (): Options => [],
        ).length > 0;
      const requests = isReached
        ? tracker.step(undefined, () => this.ofCall(file, file.expr(forward.expr) as CallExpr, frame, depth + 1))
        : [];
      if (!requests) return tracker.past(keys.length > 0 ? 'wrappers' : 'steps', []);
      return requests.map((request) => ({ ...request, depth: (request.depth ?? 0) + 1, refines: keys }));
    });
  }
}
