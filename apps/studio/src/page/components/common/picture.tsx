import { useLayoutEffect, useRef, type ReactNode } from 'react';

interface PictureProps {
  readonly picture?: ImageData;
  readonly opacity?: number;
  readonly className?: string;
}

export function Picture({ picture, opacity, className }: PictureProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (picture) canvas.current?.getContext('2d')?.putImageData(picture, 0, 0);
  }, [picture]);
  if (!picture) return null;
  return (
    <canvas ref={canvas} width={picture.width} height={picture.height} className={className} style={{ opacity }} />
  );
}
