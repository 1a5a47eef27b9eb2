// Which of a configuration's patterns for paths are safe to match: each `*` multiplies the time that a miss takes.
export const MOST_WILDCARDS = 6;
const LONGEST_PATTERN = 4096;

export function isTameGlob(pattern: string): boolean {
  return pattern.length <= LONGEST_PATTERN && pattern.split(/\*+/).length - 1 <= MOST_WILDCARDS;
}
