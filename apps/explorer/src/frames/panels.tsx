import type { Cell, Picture } from '@depthcut/report/internal';
import { useMemo, useState, type ReactNode } from 'react';
import { useSession } from '../data/session';
import { focusError, usePicture, type OpenLayer } from './layers';
import { Panel, type Spot } from './panel';

interface PanelsProps {
  readonly name: string;
  readonly picture: Picture;
  /** `narrow` leaves out the photo and the baseline; `large` has room for everything. */
  readonly size: 'narrow' | 'wide' | 'large';
  /** Keeps the error to this part of the confusion matrix. */
  readonly focus?: Cell;
}

/** A frame's truth, prediction and error side by side, with the baseline's where it has a picture too. */
export function Panels({ name, picture, size, focus }: PanelsProps): ReactNode {
  const { run, baseline } = useSession();
  const [spot, setSpot] = useState<Spot>();
  const theirPicture = size === 'narrow' ? undefined : baseline?.frameNamed(name)?.picture;
  const [own, theirs] = [usePicture(picture), usePicture(theirPicture)];
  const countsPixels = run.confusion?.unit === 'pixels';
  const error = useMemo(
    () => (own && focus ? focusError(own, focus, countsPixels) : own?.error),
    [own, focus, countsPixels],
  );

  const panel = (caption: string, of: Picture, layer: OpenLayer | null | undefined): ReactNode => (
    <Panel caption={caption} picture={of} layer={layer} spot={spot} onPoint={setSpot} />
  );
  return (
    <div className={`panels ${size} ${theirPicture ? 'compared' : ''}`}>
      {size !== 'narrow' && panel('Photo', picture, null)}
      {panel('Truth', picture, own?.truth)}
      {panel('Prediction', picture, own?.prediction)}
      {panel(focus ? 'Selected' : 'Error', picture, error)}
      {theirPicture && panel('Baseline prediction', theirPicture, theirs?.prediction)}
      {theirPicture && panel('Baseline error', theirPicture, theirs?.error)}
    </div>
  );
}
