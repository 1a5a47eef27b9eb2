// Follows a call through the project's wrappers to the requests that it ends in.
// A function's summary is the calls in it whose requests a caller can still change; only those are evaluated per caller.
import type { Linker } from '../../link/linker';
import type { SourceFile } from '../../link/source-file';
import type { Question } from '../../link/tracker';
import { calleesOf } from '../../link/values/callees';
import { argumentsOfCall, frameOf, libraryCall } from '../../link/values/calls';
import { allHold, canBe } from '../../link/values/conditions';
import { isSameText, MOST_OPTIONS } from '../../link/values/options';
import {
  type Frame,
  type FunctionValue,
  type Lazy,
  type LibraryCall,
  libraryResult,
  type Option,
  type Options,
  type TextPart,
} from '../../link/values/value';
import { NONE } from '../../model/collections';
import type { CallExpr, ExprId, Forward, FunctionExpr } from '../../model/expressions';
import { type Key } from '../../model/offers';
import type { Request } from '../claims';
import { type Address, openTo, parseAddress, signatureOf } from './address';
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

/** The ways through a wrapper mostly end in the same few texts, and reading one takes long. */
function addressReader(file: SourceFile): (url: TextPart[]) => { address: Address | undefined; signature?: string } {
  const read: { url: TextPart[]; address: Address | undefined; signature?: string }[] = [];
  return (url) => {
    let known = read.find((other) => isSameText(url, other.url));
    if (known) return known;
    const address = parseAddress(url, file);
    known = { url, address, signature: address && signatureOf(address) };
    if (read.length < MOST_OPTIONS) read.push(known);
    return known;
  };
}

export function siteRequests(file: SourceFile, requests: readonly Found[]): readonly SiteRequest[] {
  if (requests.length === 0) return NONE;
  const byKey = new Map<string, SiteRequest>();
  const addressOf = addressReader(file);
  for (const { channel, method, url, methodUnknowns = [], depth = 0, refines = [] } of requests) {
    const { address, signature } = addressOf(url);
    if (!address || (channel !== 'http' && address.isRelative)) continue;
    const key = `${file.path} ${depth} ${channel} ${method} ${signature}`;
    const isParametric = (address.openTo ?? openTo(methodUnknowns, file)) !== undefined;
    if (!byKey.get(key)?.isParametric) byKey.set(key, { channel, method, address, key, refines, isParametric });
  }
  return [...byKey.values()];
}

function isAmong(callees: Options, expr: FunctionExpr): boolean {
  return callees.some(({ value }) => value.kind === 'function' && value.expr === expr);
}

function mayRequest({ value }: Option): boolean {
  return value.kind === 'library' || (value.kind === 'function' && value.expr.forwards !== undefined);
}

function isSupplied({ value }: Option): boolean {
  return value.kind === 'unknown' && value.origin === 'parameter';
}

function looksLikePath({ value }: Option): boolean {
  if (value.kind === 'unknown') return /^(url|path|endpoint)$/.test(value.name ?? '');
  return value.kind === 'text' && value.parts.some((part) => typeof part === 'string' && /^\S*\/\w/.test(part));
}

function keyOfNone(summaries: readonly Summary[], file: SourceFile): Key | undefined {
  return summaries.length === 0 ? file.keys.wrappers : undefined;
}

export class RequestFollower implements Reading {
  private readonly atSites: Question<SourceFile, ExprId, readonly SiteRequest[]> = {
    fallback: NONE,
    compute: (file, id) => {
      const requests = siteRequests(file, this.ofCall(file, file.expr(id) as CallExpr, undefined, 0));
      return this.linker.tracker.upTo(MOST_OPTIONS, 'requests', requests);
    },
  };
  private readonly summaries: Question<SourceFile, ExprId, readonly Summary[]> = {
    fallback: NONE,
    compute: (file, id) => this.summarise(file, file.expr(id) as FunctionExpr),
  };

  constructor(
    readonly linker: Linker,
    private readonly readers: readonly RequestReader[],
  ) {}

  /** The requests of a call, with the parameters of the functions around it unknown. */
  at(file: SourceFile, call: CallExpr): readonly SiteRequest[] {
    if (!calleesOf(this.linker.values, file, call).some(mayRequest)) return NONE;
    return this.linker.tracker.ask(this.atSites, file, file.idOf(call));
  }

  through(callee: Lazy, args: Lazy[], { call }: LibraryCall): Found[] {
    return this.linker.values.of(callee).flatMap(({ value }) => {
      if (value.kind === 'function') return this.ofFunction(value, args, false, 0);
      return value.kind === 'library' ? this.read(libraryResult(value, { ...call, args }) as LibraryCall) : [];
    });
  }

  summaryOf(file: SourceFile, id: ExprId): readonly Summary[] {
    return this.linker.tracker.ask(this.summaries, file, id);
  }

  private summarise(file: SourceFile, expr: FunctionExpr): readonly Summary[] {
    let summaries: Summary[] | undefined;
    for (const forward of expr.forwards!) {
      const call = file.expr(forward.expr) as CallExpr;
      const callees = calleesOf(this.linker.values, file, call);
      if (callees.length === 0 || isAmong(callees, expr)) continue;
      const keys: string[] = [];
      for (const { key, isParametric } of this.at(file, call)) if (isParametric) keys.push(key);
      if (keys.length > 0 || this.mayBeClient(file, call, callees)) (summaries ??= []).push({ forward, keys });
    }
    return summaries ?? NONE;
  }

  /** Most functions wrap nothing, and their callers must not be relinked whenever something below them is edited. */
  private summariesOf({ file, expr }: FunctionValue): readonly Summary[] {
    if (!expr.forwards) return NONE;
    const { tracker } = this.linker;
    const summaries = tracker.askSummarised(this.summaries, file, file.idOf(expr), keyOfNone);
    return tracker.limit === 'depth' ? tracker.past('wrappers', summaries) : summaries;
  }

  /** A call of something that a caller supplies, with what looks like a path. */
  private mayBeClient(file: SourceFile, call: CallExpr, callees: Options): boolean {
    const first = call.args[0];
    if (first === undefined || call.form || !callees.some(isSupplied)) return false;
    return this.linker.values.evaluate(file, first).some(looksLikePath);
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
    let isWrapper = false;
    for (const { value } of callees) isWrapper ||= value.kind === 'function' && this.summariesOf(value).length > 0;
    const requests: Found[] = [];
    for (const { value } of isWrapper ? values.evaluate(file, call.callee, frame) : callees) {
      if (value.kind === 'library') requests.push(...this.read(libraryCall(values, value, file, call, frame)));
      else if (isWrapper && value.kind === 'function' && call.form !== 'new')
        requests.push(
          ...this.ofFunction(value, argumentsOfCall(values, file, call, frame), call.isEager ?? false, depth),
        );
    }
    return requests;
  }

  private ofFunction(callee: FunctionValue, args: Lazy[], isEager: boolean, depth: number): Found[] {
    const { tracker, values } = this.linker;
    const { file } = callee;
    const summaries = this.summariesOf(callee);
    if (depth >= DEEPEST_WRAPPER && summaries.length > 0) return tracker.past('wrappers', []);
    const frame = frameOf(callee, args);
    return summaries.flatMap(({ forward, keys }) => {
      // What a factory's products request belongs to their callers, and not to the constant that holds them all.
      if (forward.isNested && isEager) return [];
      const isReached = forward.isNested || canBe(true, allHold(values, file, forward.when, frame)).length > 0;
      const requests = isReached
        ? tracker.step(undefined, () => this.ofCall(file, file.expr(forward.expr) as CallExpr, frame, depth + 1))
        : [];
      if (!requests) return tracker.past(keys.length > 0 ? 'wrappers' : 'steps', []);
      return requests.map(({ channel, method, url, methodUnknowns, depth: below = 0 }) => {
        return { channel, method, url, methodUnknowns, depth: below + 1, refines: keys };
      });
    });
  }
}
