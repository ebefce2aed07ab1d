// A plugin may be plain JavaScript, so nothing about its shape can be taken for granted.
import * as z from 'zod';
import { nestedStages } from '../config/config';
import { ConfigError, messageOf } from '../errors';
import { KIND_NAMES, PRODUCT_OF_KIND } from '../stage/kinds';
import { API_VERSION, type Plugin, type PluginFactory, type PluginHost } from '../stage/plugin';
import type { Stage } from '../stage/stage';
import { suggest } from '../wording';

/** An id stands in `--set` paths and in file names, and a number there means a position in a list. */
const ID = /^(?!none$)[a-z][\w-]*$/i;

function strictObject<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  const unknown = ([key]: string[]): string => `unknown key "${key}". ${suggest(key, Object.keys(shape))}`;
  return z.strictObject(shape, {
    error: (issue) => (issue.code === 'unrecognized_keys' ? unknown(issue.keys) : undefined),
  });
}

function stageSchema(): z.ZodType {
  const kind = z.enum(Object.keys(KIND_NAMES));
  const names = z.array(z.string());
  const work = z.custom((value) => typeof value === 'function', 'it must be a function');
  return strictObject({
    kind,
    id: z.string().regex(ID, 'it must start with a letter, hold only letters, digits, - and _, and not be "none"'),
    version: z.int().min(1),
    description: z.string().min(1),
    form: z.enum(['dense', 'masked', 'regional']).optional(),
    defaultPooler: z.string().optional(),
    needs: names,
    optional: names.optional(),
    gives: z.string().optional(),
    parts: z.record(z.string(), strictObject({ kind, default: z.string() })).optional(),
    options: z.instanceof(z.ZodObject, { error: 'it must be a z.object({ … })' }),
    learning: strictObject({
      usesClasses: z.boolean(),
      needs: names,
      options: names,
      sampleOptions: names.optional(),
      maxFrames: z.int().min(1).optional(),
      refitFrom: z.int().min(1).optional(),
      augmented: z.boolean().optional(),
      folds: z.int().min(0).optional(),
      collect: work,
      fit: work,
      extend: work.optional(),
      work: work.optional(),
    }).optional(),
    services: names.optional(),
    cached: z.boolean().optional(),
    assets: work.optional(),
    memory: work.optional(),
    create: work,
  });
}

function firstFault(schema: z.ZodType, value: unknown): string | undefined {
  const issue = schema.safeParse(value).error?.issues[0];
  return issue && [issue.path.join('.'), issue.message.replace(/\.?$/, '.')].filter(Boolean).join(': ');
}

/** Faults between the fields of a stage that is sound field by field. */
function contradiction(stage: Stage): string | undefined {
  const { kind, form, gives, learning } = stage;
  const options = Object.keys(stage.options.shape);
  if (kind === 'descriptor' && !form) return 'a descriptor needs a form: dense, masked or regional.';
  if (kind === 'derivation' && !gives) return 'a derivation must name the product that it gives.';
  const fixed = PRODUCT_OF_KIND[kind];
  if (fixed && gives && gives !== fixed) return `a ${KIND_NAMES[kind]} gives "${fixed}", not "${gives}".`;
  const reserved = options.find((name) => name === 'use' || Object.hasOwn(nestedStages(stage), name));
  if (reserved) return `options: "${reserved}" names a stage in a config, so no option can be called that.`;
  for (const key of ['options', 'sampleOptions'] as const) {
    const unknown = learning?.[key]?.find((name) => !options.includes(name));
    if (unknown) return `learning.${key}: there is no option "${unknown}". ${suggest(unknown, options)}`;
  }
  return undefined;
}

/** Calls a plugin's function, and checks all that it declares. */
export function openPlugin(factory: PluginFactory, host: PluginHost): Plugin {
  const source = factory.address ? `Plugin ${factory.address}` : 'A plugin';
  let plugin: Plugin;
  try {
    plugin = factory(host);
  } catch (cause) {
    throw new ConfigError(`${source} failed while it declared its stages: ${messageOf(cause)}`, { cause });
  }
  if (typeof plugin?.name !== 'string' || plugin.name === '') {
    throw new ConfigError(`${source} must return { name, apiVersion, stages }, and not a promise of it.`);
  }
  const { name, apiVersion, stages } = plugin;
  if (apiVersion !== API_VERSION) {
    const declared =
      apiVersion === undefined ? 'names no apiVersion' : `is written for API version ${JSON.stringify(apiVersion)}`;
    throw new ConfigError(`Plugin "${name}" ${declared}; this is version ${API_VERSION}.`);
  }
  if (!(stages instanceof Array)) throw new ConfigError(`Plugin "${name}" must have a list of stages.`);
  const schema = stageSchema();
  stages.forEach((stage, index) => {
    const fault = firstFault(schema, stage) ?? contradiction(stage);
    if (fault) throw new ConfigError(`Plugin "${name}", stage ${JSON.stringify(stage?.id ?? index)}: ${fault}`);
  });
  return plugin;
}
