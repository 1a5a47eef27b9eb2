// The editor finds markup in some plain strings. These keep text that quotes a project from being read so.

/** A lens or a quick pick draws `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '\\$(');
}

/** A notification or a tree's message turns `[text](command:…)` into a link. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}
