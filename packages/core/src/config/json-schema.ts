import { mapValues } from '../collections';
import type { Registry } from '../registry';
import { optionsSchema, type JsonSchema } from '../stage/describe-options';
import { KIND_NAMES, type StageKind } from '../stage/kinds';
import type { Stage } from '../stage/stage';
import { nestedStages, SLOTS, type Slot } from './config';
import { TRAIN_OPTIONS } from './resolve';

const NONE: JsonSchema = { enum: ['none', null] };
const PATH: JsonSchema = { type: 'string', pattern: '\\.', description: 'Another stage of this config, by its path.' };
const REFERENCE: JsonSchema = { anyOf: [PATH, mapping({ use: PATH })] };

function mapping(properties: JsonSchema['properties']): JsonSchema {
  return { type: 'object', properties, additionalProperties: false };
}

/** `other` is what may stand in the stage's place. */
function slotSchema({ kind, list }: Slot, other = NONE): JsonSchema {
  const entry = { $ref: `#/definitions/${kind}` };
  // A mapping without `use` changes single entries of the inherited list, by id or position.
  const patch: JsonSchema = { type: 'object', additionalProperties: entry };
  return {
    description: list ? `The ${KIND_NAMES[kind]}s.` : `The ${KIND_NAMES[kind]}.`,
    anyOf: [entry, ...(list ? [{ type: 'array', items: entry } as const, patch] : []), other],
  };
}

/** No key is required, not even `use`: an entry may change one that the config inherits. */
function entrySchemas(stage: Stage): JsonSchema[] {
  const id = { const: stage.id, description: stage.description };
  const nested = mapValues(nestedStages(stage), (part) => slotSchema(part, part.default ? REFERENCE : NONE));
  return [id, mapping({ use: id, ...optionsSchema(stage.options).properties, ...nested })];
}

/** A JSON Schema of the config files that can be used with a registry's stages, for editors to check and complete. */
export function configSchema(registry: Registry, namedConfigs: readonly string[]): JsonSchema {
  const kinds = (Object.keys(KIND_NAMES) as StageKind[]).filter((kind) => kind !== 'derivation');
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'depthcut config',
    ...mapping({
      $schema: { type: 'string' },
      extends: { description: 'A named config or a file to start from.', type: 'string', examples: [...namedConfigs] },
      plugins: {
        description: "Packages and files, found from this file's folder.",
        anyOf: [{ type: 'array', items: { type: 'string' } }, { type: 'string' }],
      },
      ...mapValues(SLOTS, (slot) => slotSchema(slot)),
      derived: { description: 'By product: the stage that derives it, or its options.', type: 'object' },
      train: mapping({ ...optionsSchema(TRAIN_OPTIONS).properties, augment: slotSchema({ kind: 'augmenter' }) }),
    }),
    definitions: Object.fromEntries(
      kinds.map((kind) => [kind, { anyOf: registry.stages(kind).flatMap(entrySchemas) }]),
    ),
  };
}
