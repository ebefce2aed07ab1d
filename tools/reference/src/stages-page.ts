import {
  KIND_NAMES,
  SLOTS,
  summariseOptions,
  summariseStageOptions,
  TRAIN_OPTIONS,
  type OptionSummary,
  type Registry,
  type Stage,
  type StageKind,
} from '@depthcut/core/internal';
import { markdownTable } from 'markdown-table';

const INTRODUCTION = `# Stages and options

<!-- Written by \`npm run reference\` from the stages' schemas. Change those, not this page. -->

A config names a stage by its id, or as \`{ use: id, option: value }\`. \`depthcut stages ID\` prints the same, for a
plugin's stages too. [plugins.md](plugins.md) says what each kind of stage returns. \`onnx\` is installed apart.

For checks and completion in an editor, point a config at the JSON Schema that \`@depthcut/presets\` ships.
\`depthcut config --schema --config FILE\` prints one that also knows that config's plugins.

\`\`\`yaml
# yaml-language-server: $schema=node_modules/@depthcut/presets/config.schema.json
\`\`\``;

/** Where a config has the kinds that are not keys of their own. */
const NESTED_KEYS: Partial<Record<StageKind, string>> = {
  edgeWeight: '`superpixels.weight`, with `graph`',
  pooler: "`pooler`, or a descriptor's own `pooler`",
  reducer: "a descriptor's `reducer` (before pooling) or `pooledReducer`",
  augmenter: '`train.augment`',
};

const code = (text: string): string => `\`${text}\``;
const codeList = (names: readonly string[]): string => names.map(code).join(', ');
const capitalise = (text: string): string => text[0].toUpperCase() + text.slice(1);

function table(rows: string[][]): string {
  const escaped = rows.map((cells) => cells.map((cell) => cell.replaceAll('|', '\\|')));
  return markdownTable(escaped, { alignDelimiters: false });
}

function optionsTable(options: readonly OptionSummary[]): string {
  const rows = options.map((option) => {
    const absent = option.required ? 'required' : '';
    return [code(option.name), option.default ? code(option.default) : absent, option.values, option.description];
  });
  return table([['Option', 'Default', 'Values', 'Meaning'], ...rows]);
}

function describeNeeds({ needs, optional = [] }: Stage): string {
  return (codeList(needs) || 'nothing') + (optional.length > 0 ? `, and reads ${codeList(optional)} if it can` : '');
}

function stageSection(stage: Stage, registry: Registry): string[] {
  const { id, description, form, version, gives, learning } = stage;
  const facts = [
    form && `${capitalise(form)}.`,
    `Version ${version}, from ${code(registry.pluginOf(stage)?.name ?? '')}.`,
    `Needs ${describeNeeds(stage)}.`,
    gives && `Gives ${code(gives)}.`,
    learning && 'Its weights are in the model.',
  ];
  const options = summariseStageOptions(stage, registry);
  const tables = options.length > 0 ? [optionsTable(options)] : [];
  return [`### ${id}`, description, facts.filter(Boolean).join(' '), ...tables];
}

export function stagesPage(registry: Registry): string {
  const kinds = (Object.keys(KIND_NAMES) as StageKind[]).filter((kind) => kind !== 'derivation');
  const contents = kinds.map((kind) => [
    KIND_NAMES[kind],
    NESTED_KEYS[kind] ?? codeList(Object.entries(SLOTS).flatMap(([key, slot]) => (slot.kind === kind ? key : []))),
    registry
      .stages(kind)
      .map(({ id }) => `[${id}](#${id})`)
      .join(', '),
  ]);
  const derivations = registry
    .stages('derivation')
    .map((stage) => [code(stage.gives ?? ''), stage.description, describeNeeds(stage)]);
  const blocks = [
    INTRODUCTION,
    table([['Kind', 'Key in a config', 'Ids'], ...contents]),
    ...kinds.flatMap((kind) => [
      `## ${capitalise(KIND_NAMES[kind])}s`,
      ...registry.stages(kind).flatMap((stage) => stageSection(stage, registry)),
    ]),
    '## Training',
    'These stand under `train`, beside `augment`.',
    optionsTable(summariseOptions(TRAIN_OPTIONS)),
    '## Derived products',
    'No config names these. Each joins a pipeline when a stage needs it.',
    table([['Product', 'What it is', 'Needs'], ...derivations]),
  ];
  return `${blocks.join('\n\n')}\n`;
}
