// The explorer's entry, in the sidebar, in an editor tab and in graph.html.
import { Explorer } from './explorer';
import { editorHost } from './hosts/editor-host';
import { pageHost } from './hosts/page-host';
import controls from './styles/controls.css';
import panes from './styles/panes.css';
import stage from './styles/stage.css';
import standalone from './styles/standalone.css';
import theme from './styles/theme.css';

const data = document.getElementById('graph-data')?.textContent;
const sheet = new CSSStyleSheet();
sheet.replaceSync([data ? standalone : '', theme, controls, panes, stage].join('\n'));
document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];

void new Explorer(data ? (events) => pageHost(data, events) : editorHost).start(document.body);
