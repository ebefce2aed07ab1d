// `npm run tarballs`: packs every public package into tarballs/. What is not installed by default goes in a folder there.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pnpm, ROOT, setUp } from './set-up.js';

const FOLDER = join(ROOT, 'tarballs');
const OPTIONAL = '@depthcut/onnx';

setUp({ everything: true });
console.error('Packing…');
pnpm('types');
rmSync(FOLDER, { recursive: true, force: true });
pnpm(`--filter "./packages/*" --filter "./apps/*" --filter "!${OPTIONAL}" pack --pack-destination "${FOLDER}"`);
pnpm(`--filter ${OPTIONAL} pack --pack-destination "${join(FOLDER, 'optional')}"`);
console.log(FOLDER);
