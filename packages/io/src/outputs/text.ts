import type { Plane } from '@depthcut/core/internal';
import { GLYPH_ROWS, GLYPHS } from './glyphs';

type Point = readonly [x: number, y: number];

// In the glyphs' own rows and columns.
const PEN_RADIUS = 0.62;
const LETTER_GAP = 2.4;
const SPACE_WIDTH = 1.5;
const MARGIN = 1;
const CURVE_STEPS = 5;

/** In lower case and without accents; undefined if the font lacks one of its characters. */
export function drawable(text: string): string | undefined {
  const plain = text
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .normalize('NFKD')
    .replace(/\p{Mark}/gu, '');
  return [...plain].every((character) => GLYPHS[character] !== undefined) ? plain : undefined;
}

/** How much ink, 0 to 1, a line of `drawable` text puts on each pixel. `scale` is pixels per glyph row. */
export function renderText(text: string, scale: number): Plane {
  const strokes: Point[][] = [];
  let left = MARGIN;
  for (const character of text) {
    const glyph = GLYPHS[character]?.split(', ').filter(Boolean).map(flatten) ?? [];
    for (const stroke of glyph) strokes.push(stroke.map(([x, y]) => [(left + x) * scale, (MARGIN + y) * scale]));
    left += LETTER_GAP + (glyph.length > 0 ? Math.max(...glyph.flat().map(([x]) => x)) : SPACE_WIDTH);
  }
  const width = Math.ceil(left * scale);
  const height = Math.ceil((GLYPH_ROWS + 2 * MARGIN) * scale);
  const ink = { width, height, values: new Float32Array(width * height) };
  for (const stroke of strokes) {
    stroke.slice(1).forEach((end, index) => drawSegment(ink, stroke[index], end, PEN_RADIUS * scale));
  }
  return ink;
}

function flatten(stroke: string): Point[] {
  const points: Point[] = [];
  let control: Point | undefined;
  for (const token of stroke.split(' ')) {
    const point: Point = [Number(token.at(-2)), parseInt(token.slice(-1), 16)];
    if (control) points.push(...curve(points[points.length - 1], control, point));
    else if (!token.startsWith('~')) points.push(point);
    control = token.startsWith('~') ? point : undefined;
  }
  return points;
}

function curve(start: Point, control: Point, end: Point): Point[] {
  return Array.from({ length: CURVE_STEPS }, (_, step) => {
    const t = (step + 1) / CURVE_STEPS;
    const at = (axis: number): number =>
      (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * control[axis] + t ** 2 * end[axis];
    return [at(0), at(1)];
  });
}

function drawSegment(
  { width, height, values }: Plane,
  [startX, startY]: Point,
  [endX, endY]: Point,
  radius: number,
): void {
  const [spanX, spanY] = [endX - startX, endY - startY];
  const reach = radius + 0.5;
  const right = Math.min(width - 1, Math.max(startX, endX) + reach);
  const bottom = Math.min(height - 1, Math.max(startY, endY) + reach);
  for (let y = Math.max(0, Math.ceil(Math.min(startY, endY) - reach)); y <= bottom; y++) {
    for (let x = Math.max(0, Math.ceil(Math.min(startX, endX) - reach)); x <= right; x++) {
      const projected = ((x - startX) * spanX + (y - startY) * spanY) / (spanX ** 2 + spanY ** 2 || 1);
      const along = Math.min(1, Math.max(0, projected));
      const distance = Math.hypot(x - startX - along * spanX, y - startY - along * spanY);
      values[y * width + x] = Math.max(values[y * width + x], Math.min(1, reach - distance));
    }
  }
}
