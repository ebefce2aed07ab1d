import { ownOptions, type Stage } from '@depthcut/core/internal';
import { demand } from './demand';
import { firstDifference } from './snapshot';

/** Help, forms and the reference are made from the schema, and a model file stores the values. */
export function checkDeclaration(stage: Stage, given: object): void {
  const { options: schema } = stage;
  const { properties = {} } = schema.toJSONSchema({ io: 'input' });
  for (const [name, option] of Object.entries(properties)) {
    demand(typeof option === 'object' && option.description, `The option "${name}" needs a .describe('…').`);
  }
  const parsed = schema.safeParse(ownOptions(stage, { ...given }));
  const [issue] = parsed.error?.issues ?? [];
  demand(
    parsed.success,
    `The option "${issue?.path.join('.')}" needs a default, or a valid value in the tests' options.`,
  );
  const stored = schema.safeParse(JSON.parse(JSON.stringify(parsed.data))).data;
  const change = firstDifference('options', parsed.data, stored);
  demand(!change, `The options must read back from JSON as they were, and ${change} does not.`);
}
