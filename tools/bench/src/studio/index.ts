import { runPart } from '../parts';
import { countClicks } from './clicks';
import { timeStudio } from './speed';

await runPart({ clicks: countClicks, speed: timeStudio });
