import { createRoot } from 'react-dom/client';
import { App } from './components/app';
import { start } from './state/start';
import { attempt } from './state/store';

createRoot(document.getElementById('studio') as HTMLElement).render(<App />);
attempt(start);
