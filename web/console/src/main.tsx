import './styles/base.css';
import './styles/layout.css';
import './styles/parts.css';

import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';

import { App } from './App';

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <BrowserRouter basename="/console/">
      <App />
    </BrowserRouter>,
  );
}
