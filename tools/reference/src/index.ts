import { writeFileSync } from 'node:fs';
import { referenceFiles } from './reference';

for (const { file, text } of referenceFiles()) writeFileSync(file, text);
