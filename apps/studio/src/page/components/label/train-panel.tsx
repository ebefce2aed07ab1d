import { counted } from '@depthcut/core/internal';
import { CheckCheck, Crosshair, Eye, RotateCcw, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFields } from '../../hooks/use-fields';
import { accept } from '../../state/editing';
import { set } from '../../state/store';
import { trainer } from '../../state/threads';
import { goToLeastCertain, train } from '../../state/training';
import { Button } from '../common/controls';

function describe({ step }: { step: string }): string {
  if (step.startsWith('fit ')) return step.replace('fit', 'Fitting the');
  return step === 'check' ? 'Reading labels' : 'Taking samples';
}

export function TrainPanel(): ReactNode {
  const { frames, trained, training, lastTraining } = useFields('frames', 'trained', 'training', 'lastTraining');
  const { surveying, surveys, showPrediction, recipes } = useFields(
    'surveying',
    'surveys',
    'showPrediction',
    'recipes',
  );
  const labelled = frames.filter((frame) => frame.labelled).length;
  const model = recipes.at(0)?.model;
  return (
    <section className="train">
      <header>
        <h2>
          Train and predict <small>{model?.name ?? 'no model'}</small>
        </h2>
      </header>
      {training ? (
        <div className="row">
          <label className="progress">
            {describe(training)}…<progress value={training.done} max={training.total} />
          </label>
          <Button action={() => trainer.stop()}>Cancel</Button>
        </div>
      ) : (
        <div className="row">
          <Button icon={Sparkles} className="primary" shortcut="T" disabled={labelled === 0} action={train}>
            {trained ? 'Retrain' : 'Train'} on {counted(labelled, 'frame')}
          </Button>
          {trained && (
            <Button
              icon={RotateCcw}
              title="Train afresh, not from the last model"
              action={() => train({ afresh: true })}
            />
          )}
        </div>
      )}
      <div className="row">
        <Button
          icon={Eye}
          pressed={showPrediction}
          title="Stripe the prediction over unlabelled pixels"
          shortcut="P"
          disabled={!model}
          action={() => set({ showPrediction: !showPrediction })}
        >
          Prediction
        </Button>
        <Button
          icon={CheckCheck}
          title="Fill the unlabelled pixels with the prediction"
          shortcut="A"
          disabled={!model}
          action={accept}
        >
          Accept
        </Button>
      </div>
      <Button
        icon={Crosshair}
        shortcut="N"
        disabled={!model || frames.length < 2 || training !== undefined}
        action={goToLeastCertain}
      >
        Least certain frame
      </Button>
      <p role="status" data-step={training ? 'training' : surveying ? 'predicting' : 'idle'}>
        {lastTraining
          ? `${lastTraining.updated ? 'Updated' : 'Trained'} on ${counted(lastTraining.frames, 'frame')} in ${lastTraining.seconds.toFixed(1)} s. `
          : !surveying && 'Partly labelled frames are enough. '}
        {surveying && `Predicting ${surveys.size + 1} of ${frames.length}…`}
      </p>
    </section>
  );
}
