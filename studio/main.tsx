import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { HashRouter } from 'react-router-dom';
import { watchDemo } from './app/live.ts';
import { Studio } from './app/Studio.tsx';
import { DATA_ELEMENT, type StudioData } from './data.ts';
import './styles/index.css';

const data = JSON.parse(document.getElementById(DATA_ELEMENT)?.textContent ?? '') as StudioData;
const feed = data.canWatchDemo ? watchDemo() : undefined;

createRoot(document.body.appendChild(document.createElement('div'))).render(
  <StrictMode>
    <HashRouter>
      <Studio data={data} feed={feed} />
    </HashRouter>
  </StrictMode>,
);
