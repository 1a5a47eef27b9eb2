// Claims the requests of each call site, as the frameworks' readers and the follower find them.
import type { Linker } from '../../link/linker';
import { languagesOf } from '../../link/plugin';
import { isRecord } from '../../link/project';
import type { Request } from '../claims';
import type { Framework, Output } from '../framework';
import { RequestFollower } from './follower';

/** `packageOf` is a file of the package whose server is meant. */
export function claimRequests(
  out: Output,
  requests: readonly Request[],
  { packageOf = out.file.path, source = out.source } = {},
): void {
  for (const { channel, method, address, key, refines } of requests) {
    const { from, owner } = out;
    out.claim({
      kind: 'request',
      channel,
      method,
      address,
      key,
      refines,
      from,
      owner,
      source,
      folder: out.linker.project.packageOf(packageOf),
    });
  }
}

export function requestsPlugin(clients: readonly Framework[]): Framework {
  const readers = clients.flatMap(({ requests }) => requests ?? []);
  const follower = (linker: Linker): RequestFollower => new RequestFollower(linker, readers);
  return {
    languages: clients.flatMap(languagesOf),

    site(call, out) {
      const requests = out.linker.service(follower).at(out.file, call);
      if (requests.length > 0) claimRequests(out, requests);
    },

    file({ file, linker, offers }) {
      for (const id of file.facts.forwarders) {
        if (linker.service(follower).summaryOf(file, id).length === 0) continue;
        // An edit may give a wrapper the number that another had, so its content counts too.
        offers.add(file.keys.wrappers, JSON.stringify(file.expr(id)));
      }
      // The call that met it reports it, on its own line.
      linker.tracker.takeLimit();
    },

    settings({ rewrites }, out) {
      if (rewrites === undefined) return;
      const entries = isRecord(rewrites) ? Object.entries(rewrites) : [['', undefined] as const];
      for (const [from, to] of entries) {
        if (typeof to === 'string')
          out.claim({ kind: 'rewrite', from: from.replace(/^\w+:\/\/[^/]*/, (origin) => origin.toLowerCase()), to });
        else
          out.part.problems.push({
            file: out.file.path,
            message: '"rewrites" must map each prefix to a string, as in { "/api": "/" }',
          });
      }
    },
  };
}
