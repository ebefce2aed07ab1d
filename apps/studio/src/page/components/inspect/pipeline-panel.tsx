import { SLOTS, type Config, type StageConfig } from '@depthcut/core/internal';
import { ChevronRight, FileUp, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFields } from '../../hooks/use-fields';
import { changeConfig, chooseModel, isSame, modelInMemory, startingModel } from '../../state/pipeline';
import { attempt, set } from '../../state/store';
import { chooseFiles } from '../common/choose-files';
import { Button, Options } from '../common/controls';
import { totalTime } from './figures';
import { SIDE_NAMES } from './layer-pane';
import { OptionFields } from './option-fields';
import { StageForm, StageList } from './stage-form';

type SlotName = keyof typeof SLOTS;

export function PipelinePanel(): ReactNode {
  const { recipes, side, defaults, catalogue } = useFields('recipes', 'side', 'defaults', 'catalogue');
  const config = recipes.at(side)?.config;
  if (!config || !defaults || !catalogue) return null;
  return (
    <>
      <ModelChoice />
      <section className="grow">
        <header>
          <h2>Pipeline</h2>
          {recipes.length > 1 && (
            <div className="segments small" aria-label="Config to change">
              {SIDE_NAMES.map((name, index) => (
                <Button key={name} pressed={index === side} action={() => set({ side: index })}>
                  {name}
                </Button>
              ))}
            </div>
          )}
          <Button
            icon={RotateCcw}
            className="quiet"
            disabled={isSame(config, defaults)}
            action={() => changeConfig(() => defaults)}
          >
            Reset
          </Button>
        </header>
        <div className="scroll">
          {Object.entries(SLOTS).map(([name, { kind, list }]) => {
            const value = config[name as SlotName];
            return (
              <Slot key={name} name={name as SlotName} config={config} defaults={defaults} uses={[value ?? []].flat()}>
                {list ? (
                  <StageList kind={kind} path={[name]} entries={value as StageConfig[]} />
                ) : (
                  <StageForm kind={kind} path={[name]} entry={value as StageConfig | null} optional />
                )}
              </Slot>
            );
          })}
          <Slot name="train" config={config} defaults={defaults} uses={[config.train.augment ?? []].flat()}>
            <OptionFields schemas={catalogue.trainOptions} path={['train']} values={{ ...config.train }} />
            <StageForm
              kind="augmenter"
              path={['train', 'augment']}
              entry={config.train.augment}
              label="augment"
              optional
            />
          </Slot>
        </div>
      </section>
    </>
  );
}

interface SlotProps {
  readonly name: keyof Config;
  readonly config: Config;
  readonly defaults: Config;
  readonly uses: readonly StageConfig[];
  readonly children: ReactNode;
}

function Slot({ name, config, defaults, uses, children }: SlotProps): ReactNode {
  const { times, side } = useFields('times', 'side');
  const own = times[side].filter(({ path }) => path.split('.')[0] === name);
  const ran = own.some((time) => time.ran);
  return (
    <details className="slot" name="slot" data-slot={name}>
      <summary>
        <ChevronRight size={14} aria-hidden />
        <b className={isSame(config[name], defaults[name]) ? undefined : 'changed'}>{name}</b>
        <span>{uses.map(({ use }) => use).join(', ') || 'none'}</span>
        {own.length > 0 && (
          <small className={ran ? 'ran' : undefined} title={ran ? 'Ran just now' : 'Kept from an earlier run'}>
            {totalTime(own)}
          </small>
        )}
      </summary>
      {children}
    </details>
  );
}

async function openModelFile(): Promise<void> {
  for (const { path, file } of await chooseFiles('file')) await chooseModel(modelInMemory(path, file));
}

function ModelChoice(): ReactNode {
  const { recipes, catalogue, trained, baseModel } = useFields('recipes', 'catalogue', 'trained', 'baseModel');
  const known = [...(catalogue?.models ?? []).map((name) => ({ name })), startingModel(), baseModel, trained];
  const models = new Map(known.flatMap((model) => (model ? [[model.name, model]] : [])));
  return (
    <section>
      <header>
        <h2>Model</h2>
        <select
          aria-label="Model"
          value={recipes[0].model?.name ?? ''}
          onChange={({ target: { value } }) => attempt(() => chooseModel(models.get(value) ?? null))}
        >
          <Options of={[...models.keys()]} />
          <option value="">none</option>
        </select>
        <Button icon={FileUp} title="Open a model file" action={openModelFile} />
      </header>
    </section>
  );
}
