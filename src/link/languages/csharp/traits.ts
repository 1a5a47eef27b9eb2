// The modifiers of a type or a member.
import type { Slot } from '../../../model/expressions';

export function has(slot: Slot, trait: string): boolean {
  return slot.traits?.includes(trait) ?? false;
}

export function isStatic(slot: Slot): boolean {
  return slot.static ?? (has(slot, 'static') || has(slot, 'const'));
}

/** It only implements an interface's member, and cannot be reached through its class. */
export function isExplicit({ traits }: Slot): boolean {
  return traits?.[0]?.startsWith('explicit ') ?? false;
}
