// Text as the label of a Mermaid node, which Mermaid would otherwise read as its own syntax, as HTML and as Markdown.

/** All but plain characters; what starts a list, a rule or a link; and `direction TB`, which is found even in quotes. */
const SPECIAL = /[^\p{L}\p{N} ./+,−→-]|^[-+ ]|\.(?<=^\d+\.)(?= |$)|\.(?<=www\.)| (?<=direction )/giu;

/** What is special becomes an entity. An empty label is an error, so it becomes a space. */
export function quotedForMermaid(text: string): string {
  return `"${(text || ' ').replace(SPECIAL, (character) => `#${character.codePointAt(0)};`)}"`;
}
