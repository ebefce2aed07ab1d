import { KIND_NAMES, Registry, type Host, type PluginFactory, type Stage } from '@depthcut/core/internal';
import { BUILT_IN_PLUGINS, defaultHost } from '@depthcut/presets/internal';
import { checkDeclaration } from './declaration';
import { checkInputsKept, checkLearning, checkRepeatable, checkValid } from './behaviour';
import { Rig } from './rig';
import { SITUATIONS } from './situations';

export interface ContractTest {
  readonly name: string;
  /** Rejects, with the reason, if the stage breaks its contract. */
  readonly run: () => Promise<void>;
}

export interface ContractOptions {
  /** By a stage's id, the options to test it with. Those left out take their defaults. */
  readonly options?: Readonly<Record<string, object>>;
  /** Other plugins that give what this one needs. */
  readonly plugins?: readonly PluginFactory[];
  /** Whose services the stages get, such as a stand-in for an asset store. */
  readonly host?: Host;
}

/**
 * The tests that every stage of a plugin must pass, for any test runner:
 * `for (const { name, run } of contractTests(plugin)) test(name, run);`
 */
export function contractTests(
  plugin: PluginFactory,
  { options, plugins = [], host = defaultHost }: ContractOptions = {},
): ContractTest[] {
  const trusted = BUILT_IN_PLUGINS.filter((other) => other !== plugin);
  const registry = new Registry([...trusted, ...plugins, plugin], { trusted, host });
  const stages = registry.stages().slice(new Registry([...trusted, ...plugins], { trusted }).stages().length);
  return stages.flatMap((stage) => testsOf(stage, new Rig(registry, stage, options?.[stage.id])));
}

function testsOf(stage: Stage, rig: Rig): ContractTest[] {
  const tests: [claim: string, check: () => void | Promise<void>][] = [
    ['describes its options, and their values are JSON', () => checkDeclaration(stage, rig.options)],
    ['leaves its inputs as they were', () => checkInputsKept(rig)],
    ['gives the same result each time, whatever came before', () => checkRepeatable(rig)],
  ];
  for (const situation of SITUATIONS) {
    if (!situation.notFor?.includes(stage.kind))
      tests.push([`copes with ${situation.name}`, () => checkValid(rig, situation)]);
  }
  if (stage.learning)
    tests.push(['learns the same each time, and leaves its samples as they were', () => checkLearning(rig)]);
  return tests.map(([claim, check]) => ({
    name: `the ${KIND_NAMES[stage.kind]} "${stage.id}" ${claim}`,
    run: async () => check(),
  }));
}
