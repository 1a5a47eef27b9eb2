// The explorer's entry, in the sidebar, in an editor tab and in graph.html.
import { Explorer } from './explorer';
import { editorHost } from './hosts/editor-host';
import { pageHost } from './hosts/page-host';
import panes from './styles/panes.css';
import stage from './styles/stage.css';
import standalone from './styles/standalone.css';
import theme from './styles/theme.css';

const data = document.getElementById('graph-data')?.textContent;
const sheet = new CSSStyleSheet();
sheet.replaceSync([data ? standalone : '', theme, panes, stage].join('\n'));
document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];

void new Explorer(data ? () => pageHost(data) : editorHost).start(document.body);
