import type { Picture } from '@depthcut/report/internal';
import { useEffect, useRef, type PointerEvent, type ReactNode } from 'react';
import { Swatch } from '../parts/swatch';
import { paintLayer, type OpenLayer } from './layers';

/** From 0 to 1 across and down. */
export type Spot = readonly [x: number, y: number];

interface PanelProps {
  readonly caption: string;
  readonly picture: Picture;
  /** Null for the bare photo, and undefined while it is decoded. */
  readonly layer: OpenLayer | null | undefined;
  readonly spot?: Spot;
  onPoint(spot: Spot | undefined): void;
}

/** One layer over the photo. Its caption names what lies under the pointer, in whichever of a frame's panels that is. */
export function Panel({ caption, picture, layer, spot, onPoint }: PanelProps): ReactNode {
  const { width, height, photo } = picture;
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const image = new ImageData(width, height);
    if (layer) paintLayer(image, layer);
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [layer, width, height]);

  function point({ clientX, clientY, currentTarget }: PointerEvent): void {
    const box = currentTarget.getBoundingClientRect();
    onPoint([(clientX - box.left) / box.width, (clientY - box.top) / box.height]);
  }
  const pointed = spot && layer?.keyAt(Math.floor(spot[1] * height) * width + Math.floor(spot[0] * width));
  const legend = new Map(layer?.keys.map(({ name, color }) => [name, color]));

  return (
    <figure className="panel">
      <div
        className={layer === null ? 'view' : 'view layered'}
        style={{ aspectRatio: width / height }}
        onPointerMove={point}
        onPointerLeave={() => onPoint(undefined)}
      >
        {photo && <img src={`data:image/jpeg;base64,${photo}`} alt="" draggable={false} />}
        {layer !== null && <canvas ref={canvas} width={width} height={height} role="img" aria-label={caption} />}
        {spot && <i className="spot" style={{ left: `${100 * spot[0]}%`, top: `${100 * spot[1]}%` }} />}
      </div>
      <figcaption>
        <span className="muted">{caption}</span>
        {pointed && <b>{pointed.detail ? `${pointed.name}, ${pointed.detail}` : pointed.name}</b>}
        {!pointed &&
          [...legend].map(([name, color]) => (
            <span key={name}>
              <Swatch color={color} />
              {name}
            </span>
          ))}
      </figcaption>
    </figure>
  );
}
