// Lets one process at a time write a project's store. Each that wants to puts down a file named after itself, and
// goes ahead if it then finds no other. The name tells whether its owner still lives, so nobody waits out a dead one.
import { hash, randomUUID } from 'node:crypto';
import { lstat, utimes, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { threadId } from 'node:worker_threads';
import { undefinedIfMissing } from './failures';
import type { StoreFolder } from './folder';
import { isRunning } from './process';

const HOST = hash('sha1', hostname()).slice(0, 8);
const CLAIM = /^writer\.(\w+)\.(\d+)\.(\d+)\./;
const HEARTBEAT_MS = 2000;
/** For an owner that cannot be asked: on another machine, suspended, or with its process id in new hands. */
const SILENCE_MS = 20_000;
const POLL_MS = 50;

export class WriterLock {
  constructor(private readonly folder: StoreFolder) {}

  /** False, at once, if another writer is at work. */
  async tryWith(write: () => Promise<void>): Promise<boolean> {
    const claim = `writer.${HOST}.${process.pid}.${threadId}.${randomUUID()}`;
    const path = this.folder.path('drafts', claim);
    const heartbeat = setInterval(() => utimes(path, new Date(), new Date()).catch(() => undefined), HEARTBEAT_MS);
    const withdraw = (): Promise<void> => this.folder.remove(`drafts/${claim}`).catch(() => undefined);
    try {
      while (!(await this.isHeld())) {
        // Where not even this can be written, the store may be up to date all the same, and `write` says if it is not.
        await writeFile(path, '').catch(() => undefined);
        if (!(await this.isHeld(claim))) return await write().then(() => true);
        // Two came at the same moment.
        await withdraw();
        await setTimeout(Math.random() * POLL_MS);
      }
      return false;
    } finally {
      clearInterval(heartbeat);
      await withdraw();
    }
  }

  async whenFree(): Promise<void> {
    while (await this.isHeld()) await setTimeout(POLL_MS);
  }

  private async isHeld(except?: string): Promise<boolean> {
    for (const name of await this.folder.list('drafts')) {
      if (name === except || !CLAIM.test(name)) continue;
      if (await this.isAlive(name)) return true;
      await this.folder.remove(`drafts/${name}`).catch(() => undefined);
    }
    return false;
  }

  private async isAlive(claim: string): Promise<boolean> {
    const [, host, pid, thread] = CLAIM.exec(claim)!;
    // A process has one engine for a folder, so another thread's claim is that of an engine that crashed.
    const isDead = Number(pid) === process.pid ? Number(thread) !== threadId : !isRunning(Number(pid));
    if (host === HOST && isDead) return false;
    const stats = await lstat(this.folder.path('drafts', claim)).catch(undefinedIfMissing);
    return stats !== undefined && Math.abs(Date.now() - stats.mtimeMs) < SILENCE_MS;
  }
}
