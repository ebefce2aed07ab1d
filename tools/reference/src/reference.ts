import { configSchema } from '@depthcut/core';
import onnx from '@depthcut/onnx';
import { createRegistry, NAMED_CONFIGS } from '@depthcut/presets';
import { stagesPage } from './stages-page';

const ROOT = new URL('../../../', import.meta.url);

/** What each generated file should hold. */
export function referenceFiles(): { file: URL; text: string }[] {
  const registry = createRegistry([onnx]);
  const schema = configSchema(registry, Object.keys(NAMED_CONFIGS));
  return [
    { file: new URL('docs/stages.md', ROOT), text: stagesPage(registry) },
    { file: new URL('packages/presets/config.schema.json', ROOT), text: `${JSON.stringify(schema, null, 2)}\n` },
  ];
}
