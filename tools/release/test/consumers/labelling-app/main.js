import { createFrame, load } from 'depthcut';
import room from './room.json' with { type: 'json' };

const frame = createFrame({ ...room, color: Uint8Array.from(room.color), depth: Float32Array.from(room.depth) });
const { labels } = await (await load()).segment(frame);
console.log(JSON.stringify([...labels]));
