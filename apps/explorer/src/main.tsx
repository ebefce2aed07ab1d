import { parsePageData } from '@depthcut/report/internal';
import { createRoot } from 'react-dom/client';
import { App } from './app';
import './styles/base.css';
import './styles/charts.css';
import './styles/classes.css';
import './styles/frames.css';

const data = parsePageData(document.getElementById('report-data')?.textContent ?? '');
createRoot(document.getElementById('root') as HTMLElement).render(<App data={data} />);
