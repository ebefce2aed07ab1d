import { percent } from '@depthcut/core/internal';
import { X } from 'lucide-react';
import { lazy, Suspense, useEffect, useMemo, type ReactNode } from 'react';
import type { Layer } from '../../../engine/layers';
import type { Recipe } from '../../../engine/requests';
import { pack } from '../../../pictures/colors';
import { drawMask } from '../../../pictures/draw';
import { describeChoice, pixelAt, useChoice } from '../../hooks/use-choice';
import { useFields } from '../../hooks/use-fields';
import { useResult } from '../../hooks/use-result';
import { keepOnly } from '../../state/pipeline';
import { get, set, type Shown } from '../../state/store';
import { viewer } from '../../state/threads';
import { Button, Swatch } from '../common/controls';
import { FrameCanvas } from '../common/frame-canvas';
import { Problem, Working } from '../common/pane';
import { Picture } from '../common/picture';
import { Figures, Legend } from './figures';

const CloudView = lazy(() => import('./cloud-view'));

const PROPOSAL_COLOR = pack([61, 139, 253], 150);
export const SIDE_NAMES = ['A', 'B'];

interface LayerPaneProps {
  readonly shown: Shown;
  readonly recipe: Recipe;
  readonly side: number;
  /** Only in a comparison. */
  readonly caption?: string;
}

/** One stage of one config on the shown frame, with its times and scores. */
export function LayerPane({ shown: { request, photo, annotation }, recipe, side, caption }: LayerPaneProps): ReactNode {
  const { layer: name, opacity, side: chosenSide } = useFields('layer', 'opacity', 'side');
  const { table, frames } = useFields('table', 'frames');
  const { value, problem, pending } = useResult(
    async (signal) => ({ request, layer: await viewer.call((engine) => engine.layer(request, recipe, name), signal) }),
    [request, recipe, name],
  );
  const labelled = frames.some((entry) => entry.name === request.entry.name && entry.labelled);
  const layer = value?.request === request ? value.layer : undefined;
  const scores = useResult(
    (signal) =>
      pending || !layer || !annotation || !labelled
        ? undefined
        : viewer.call((engine) => engine.score(request, recipe, name, annotation, table), signal),
    [pending, layer, annotation, labelled, table],
  );
  useEffect(() => set({ times: get().times.with(side, layer?.times ?? []) }), [side, layer]);

  const chosen = useChoice(layer?.clickables);
  const proposal = useMemo(() => chosen && drawMask(photo, chosen.mask, PROPOSAL_COLOR), [chosen?.mask]);
  return (
    <section
      className="pane"
      aria-label={`Config ${SIDE_NAMES[side]}`}
      aria-busy={pending}
      data-frame={request.entry.name}
    >
      {caption && (
        <header>
          <Button
            className="side"
            pressed={side === chosenSide}
            title="Change this config"
            action={() => set({ side })}
          >
            {SIDE_NAMES[side]}
          </Button>
          <span title={caption}>{caption}</span>
          <Button icon={X} className="quiet" title="Close this side" action={() => keepOnly(1 - side)} />
        </header>
      )}
      <div className="view">
        {layer?.cloud ? (
          <Suspense>
            <CloudView cloud={layer.cloud} />
          </Suspense>
        ) : (
          <FrameCanvas photo={photo} onStep={layer?.clickables && ((step) => chosen?.step(step))}>
            <Picture picture={layer?.picture} opacity={opacity} className="overlay" />
            <Picture picture={proposal} />
          </FrameCanvas>
        )}
        {chosen ? (
          <output className="readout">{describeChoice(chosen)}</output>
        ) : (
          layer && <Readout layer={layer} photo={photo} />
        )}
        {pending ? <Working /> : problem && <Problem>{problem}</Problem>}
      </div>
      <footer>
        <Legend layer={layer} />
        <Figures layer={layer} scores={scores.pending ? undefined : scores.value} />
      </footer>
    </section>
  );
}

function Readout({ layer: { prediction, values, scale }, photo }: { layer: Layer; photo: ImageData }): ReactNode {
  const { cursor } = useFields('cursor');
  const pixel = cursor && pixelAt(cursor, photo);
  if (pixel === undefined) return null;
  const found = prediction?.classes.find(({ id }) => id === prediction.labels[pixel]);
  if (prediction && found) {
    return (
      <output className="readout">
        <Swatch color={found.color} /> {found.name} · {percent(prediction.confidence[pixel], 0)} confident
      </output>
    );
  }
  if (!values || Number.isNaN(values[pixel])) return null;
  return (
    <output className="readout">
      {values[pixel].toFixed(2)} {scale?.unit}
    </output>
  );
}
