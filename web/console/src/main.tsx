import './styles/base.css';
import './styles/layout.css';
import './styles/parts.css';
import './styles/orders.css';

import { createRoot } from 'react-dom/client';

import { askOtherTabs } from '../../common/session.js';
import { App } from './App';
import { language } from './language';

document.documentElement.lang = language;
const root = document.getElementById('root');
if (root) void askOtherTabs().then(() => createRoot(root).render(<App />));
