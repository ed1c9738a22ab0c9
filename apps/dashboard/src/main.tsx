import { render } from 'preact';
import { App } from './app.js';
import { watchAttention } from './ledger/index.js';
import { applyTheme } from './shell/theme.js';
import './styles/index.css';

applyTheme();
watchAttention();
render(<App />, document.body);
