// Usage: superpixels speed | superpixels graph 50|150 [FRAMES] | superpixels objects | superpixels slic [FRAMES]
import { runPart } from '../parts';
import { scoreGraphOnNyu, scoreGraphOnObjects } from './graph-accuracy';
import { scoreSlic } from './slic-accuracy';
import { timeSuperpixels } from './speed';

await runPart({ speed: timeSuperpixels, graph: scoreGraphOnNyu, objects: scoreGraphOnObjects, slic: scoreSlic });
