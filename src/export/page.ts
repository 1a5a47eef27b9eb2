// The HTML shell of the explorer, for the editor's webviews and for graph.html alike.
import { randomBytes } from 'node:crypto';

export interface PageParts {
  title: string;
  script: { url: string } | { code: string };
  /** Pieces in base64. With it the page answers its own questions; without it, it asks the editor. */
  data?: string;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function renderPage({ title, script, data }: PageParts): string {
  const nonce = randomBytes(16).toString('hex');
  // The export as PNG draws the cards through an image.
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; img-src data:`;
  // cytoscape adds a style of its own, which the policy would refuse, unless an element has that id.
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta property="csp-nonce" content="${nonce}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta id="__________cytoscape_stylesheet">
<title>${escapeHtml(title)}</title>
</head>
<body>
${data === undefined ? '' : `<script id="graph-data" type="application/gzip">${data}</script>`}
<script nonce="${nonce}"${'url' in script ? ` src="${escapeHtml(script.url)}">` : `>${script.code}`}</script>
</body>
</html>
`;
}
