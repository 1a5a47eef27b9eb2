// A stamp stands in for a file's content, so that an unchanged file need not be read.
import type { Stats } from 'node:fs';

/** The longest that a file system's clock stands still, with and without fractions of a second. */
const FINE_TICK_MS = 50;
const COARSE_TICK_MS = 2050;

/**
 * `now` is a time from before the `stat`. Undefined for a file so young that a further edit could fall in the same
 * tick and leave the stamp as it is: such a file is hashed again at the next look.
 */
export function stampOf(stats: Pick<Stats, 'size' | 'mtimeMs' | 'ctimeMs' | 'ino'>, now: number): string | undefined {
  const { size, mtimeMs, ctimeMs, ino } = stats;
  // The change time also moves when a tool puts the modification time back.
  const last = Math.max(mtimeMs, ctimeMs);
  const tick = last % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  // Whole milliseconds are finer than a tick, and much quicker to spell.
  return now - last > tick ? [size, Math.trunc(mtimeMs), Math.trunc(ctimeMs), ino].join() : undefined;
}

/**
 * Stands in for the names in a folder. FAT, exFAT and many mounts of remote storage leave a folder's times alone when
 * its entries change. They give themselves away by a coarse clock, and get no stamp.
 */
export function folderStampOf(stats: Parameters<typeof stampOf>[0], now: number): string | undefined {
  return stats.ctimeMs % 10 === 0 ? undefined : stampOf(stats, now);
}
