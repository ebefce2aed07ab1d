import { contractTests } from '@depthcut/testing/contract';
import { test } from 'vitest';
import plugin from '../fpfh.js';

for (const { name, run } of contractTests(plugin)) test(name, run);
