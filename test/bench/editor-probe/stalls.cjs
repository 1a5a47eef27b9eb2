// How long the extension host's thread is kept busy, and by whom. Other extensions share it, so a profile tells them apart.
/* eslint-disable @typescript-eslint/no-require-imports -- the extension host loads CommonJS */
const { Session } = require('node:inspector');
const path = require('node:path');

/** For each node of a profile: `ours` under our script, `others` under any other, `native` outside all, or `idle`. */
function ownersOf(nodes, folder) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const owners = new Map();
  for (const pending = [[nodes[0], 'native']]; pending.length > 0;) {
    const [{ id, callFrame, children = [] }, above] = pending.pop();
    let owner = callFrame.functionName === '(idle)' ? 'idle' : above;
    if (above !== 'ours' && callFrame.url) owner = callFrame.url.includes(folder) ? 'ours' : 'others';
    owners.set(id, owner);
    for (const child of children) pending.push([byId.get(child), owner]);
  }
  return owners;
}

/** Native time next to our code counts as ours, since that is where a worker's message is decoded. */
function longestStretches({ nodes, samples, timeDeltas }, folder) {
  const owners = ownersOf(nodes, folder);
  const longest = { ours: 0, any: 0, second: 0 };
  let [clock, busy, run, isOurs] = [0, 0, 0, false];
  for (const [index, id] of samples.entries()) {
    const owner = owners.get(id);
    const milliseconds = (timeDeltas[index + 1] ?? 0) / 1000;
    clock += milliseconds;
    busy = owner === 'idle' ? 0 : busy + milliseconds;
    if (owner === 'idle' || owner === 'others') [run, isOurs] = [0, false];
    else [run, isOurs] = [run + milliseconds, isOurs || owner === 'ours'];
    if (isOurs && run > longest.ours) Object.assign(longest, { ours: run, second: clock / 1000 });
    longest.any = Math.max(longest.any, busy);
  }
  return longest;
}

/** Gives the function that ends the watch. A session on its own thread answers at once. */
exports.watchStalls = (extensionPath) => {
  const session = new Session();
  session.connect();
  session.post('Profiler.enable');
  session.post('Profiler.start');
  return () => {
    let longest;
    session.post(
      'Profiler.stop',
      (_, { profile }) => (longest = longestStretches(profile, path.basename(extensionPath))),
    );
    return longest;
  };
};
