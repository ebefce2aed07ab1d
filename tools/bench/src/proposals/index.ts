// Boundaries and proposals on NYU's `val`.
// Usage: proposals ranked MODEL [FRAMES] | proposals boundaries MODEL [FRAMES] | proposals cpmc [FRAMES]
import { runPart } from '../parts';
import { measureBoundaries } from './boundaries';
import { measureCpmc } from './cpmc';
import { measureRanked } from './ranked';

await runPart({ ranked: measureRanked, boundaries: measureBoundaries, cpmc: measureCpmc });
