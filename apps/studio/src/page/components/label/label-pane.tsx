import { percent, type Size } from '@depthcut/core/internal';
import { toRgb, type ClassTable } from '@depthcut/io/internal';
import { useMemo, type ReactNode } from 'react';
import { matchClasses } from '@depthcut/io/internal';
import { classNamed, type Annotation, type Prediction } from '../../../labelling/internal';
import { classColors, LABEL_ALPHA, pack } from '../../../pictures/colors';
import { drawIds, drawMask, drawOutlines, hatchUnder, outlineIds } from '../../../pictures/draw';
import { pixelAt } from '../../hooks/use-choice';
import { useFields } from '../../hooks/use-fields';
import { useResult } from '../../hooks/use-result';
import { pickUp } from '../../state/editing';
import type { Shown, Tool } from '../../state/store';
import { viewer } from '../../state/threads';
import { Swatch } from '../common/controls';
import { FrameCanvas, type Gestures } from '../common/frame-canvas';
import { Problem, Working } from '../common/pane';
import { Picture } from '../common/picture';
import { useBrush } from './use-brush';
import { useClick } from './use-click';

const PREVIEW_ALPHA = 100;
const STRIPE_ALPHA = 215;
const ERASER_COLOR = '#000000';
const SUPERPIXEL_OUTLINE = pack([255, 255, 255], 70);

const BRUSH_HINTS = {
  Drag: 'paints',
  Wheel: 'brush size',
  'Right button': 'erases',
  'Ctrl+wheel': 'zooms',
  'Space+drag': 'pans',
};
const HINTS: Record<Tool, Record<string, string>> = {
  click: {
    Click: 'takes the object',
    Wheel: 'larger, smaller',
    'Shift+click': 'adds to it',
    'Right button': 'erases',
    'Ctrl+wheel': 'zooms',
  },
  superpixels: BRUSH_HINTS,
  pixels: BRUSH_HINTS,
};

/** Labels are solid. Where there are none, a prediction is striped: just what accepting it would fill in. */
function drawLabels(annotation: Annotation, table: ClassTable, prediction?: Prediction): ImageData {
  const colors = classColors(table.classes, LABEL_ALPHA);
  const storedColors = Uint32Array.from(table.classOfStored, (id) => colors[id]);
  const picture = drawIds(annotation, annotation.stored, storedColors);
  if (prediction) {
    const stripes = classColors(table.classes, STRIPE_ALPHA);
    const predicted =
      table.classes.length === 0
        ? classColors(prediction.classes, STRIPE_ALPHA)
        : Uint32Array.from(matchClasses(prediction.classes, table.classes), (id) => stripes[id]);
    hatchUnder(picture, drawIds(prediction, prediction.labels, predicted));
  }
  return outlineIds(picture, annotation.instances);
}

export function LabelPane({ shown: { request, photo, annotation } }: { shown: Shown }): ReactNode {
  const { table, classId, tool, erasing, opacity } = useFields('table', 'classId', 'tool', 'erasing', 'opacity');
  const { showPrediction, labelProblem, recipes } = useFields('showPrediction', 'labelProblem', 'recipes');
  const [recipe] = recipes;
  const regions = useResult(
    (signal) => viewer.call((engine) => engine.clickables(request, recipe), signal),
    [request, recipe],
  );
  const predicted = useResult(
    (signal) => (showPrediction ? viewer.call((engine) => engine.predict(request, recipe), signal) : undefined),
    [request, recipe, showPrediction],
  );
  const clickables = regions.pending ? undefined : regions.value;
  const prediction = predicted.pending ? undefined : predicted.value;
  const outlines = tool === 'superpixels' ? clickables?.outlines : undefined;
  const clicking = useClick(tool === 'click' ? clickables : undefined, photo);
  const brushing = useBrush(photo, outlines);
  const { gestures, onStep, preview, readout } = tool === 'click' ? clicking : brushing;
  const withPickUp: Gestures = {
    ...gestures,
    press: (point, event) => (event.altKey ? pickUp(pixelAt(point, photo) ?? -1) : gestures.press(point, event)),
  };

  const color = (!erasing && table.classes.find(({ id }) => id === classId)?.color) || ERASER_COLOR;
  const labels = useMemo(
    () => annotation && drawLabels(annotation, table, prediction),
    [annotation, table, prediction],
  );
  const mesh = useMemo(() => outlines && drawOutlines(outlines, SUPERPIXEL_OUTLINE), [outlines]);
  const inked = useMemo(() => preview && drawMask(photo, preview, pack(toRgb(color), PREVIEW_ALPHA)), [preview, color]);
  const pending = regions.pending || predicted.pending;
  const problem =
    labelProblem ?? regions.problem ?? predicted.problem ?? (tool === 'click' ? clickables?.problem : undefined);
  return (
    <section className="pane" aria-label="Labels" aria-busy={pending} data-frame={request.entry.name}>
      <div className="view">
        <FrameCanvas photo={photo} gestures={withPickUp} onStep={onStep}>
          <Picture picture={labels} opacity={opacity} className="overlay" />
          <Picture picture={mesh} />
          <Picture picture={inked} />
          {tool !== 'click' && <BrushOutline size={photo} />}
        </FrameCanvas>
        {annotation && <Readout annotation={annotation} prediction={prediction} choice={readout} />}
        {pending ? <Working /> : problem && <Problem>{problem}</Problem>}
      </div>
      <footer className="hints">
        {Object.entries(HINTS[tool]).map(([gesture, effect]) => (
          <span key={gesture}>
            <kbd>{gesture}</kbd> {effect}
          </span>
        ))}
      </footer>
    </section>
  );
}

function BrushOutline({ size: { width, height } }: { size: Size }): ReactNode {
  const { cursor, radius } = useFields('cursor', 'radius');
  return <svg viewBox={`0 0 ${width} ${height}`}>{cursor && <circle cx={cursor.x} cy={cursor.y} r={radius} />}</svg>;
}

interface ReadoutProps {
  readonly annotation: Annotation;
  readonly prediction?: Prediction;
  readonly choice?: string;
}

function Readout({ annotation, prediction, choice }: ReadoutProps): ReactNode {
  const { cursor, table } = useFields('cursor', 'table');
  const pixel = cursor && pixelAt(cursor, annotation);
  if (pixel === undefined) return null;
  const labelled = table.classes.find(({ id }) => id === table.classOfStored[annotation.stored[pixel]]);
  const found = labelled ?? prediction?.classes.find(({ id }) => id === prediction.labels[pixel]);
  return (
    <output className="readout">
      {found && <Swatch color={(classNamed(table.classes, found.name) ?? found).color} />}
      {found?.name ?? 'Unlabelled'}
      {!labelled && found && prediction && `, predicted at ${percent(prediction.confidence[pixel], 0)}`}
      {choice && <small>{choice}</small>}
    </output>
  );
}
