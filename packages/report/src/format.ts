// A report says how its figures are to be shown, so the page knows nothing of the tasks.
import * as z from 'zod';

export const REPORT_VERSION = 1;

/** Null where there was nothing to score. */
const VALUE = z.number().nullable();
const COLOR = z.string().regex(/^#[0-9a-f]{6}$/i);
const POSITION = z.int().nonnegative();

const FIGURE = z.object({
  key: z.string(),
  label: z.string(),
  hint: z.string(),
  /** Fractions run from 0 to 1, also when they are shown as a percentage. */
  format: z.enum(['percent', 'fraction', 'count']),
  better: z.enum(['higher', 'lower']).optional(),
});

/** Each row has a value per column. The first column is the one to rank by. */
const TABLE = z.object({
  columns: z.array(FIGURE).min(1),
  rows: z.array(z.object({ name: z.string(), classId: POSITION.optional(), values: z.array(VALUE) })),
});

/** How much of a true class was taken for another, or for none (0). */
const CELL = z.object({
  trueId: POSITION,
  predictedId: POSITION,
  amount: z.number(),
  frameCount: POSITION,
  /** Some of those frames, by their row in `frames`, with their amounts: most first. */
  frames: z.array(z.tuple([POSITION, z.number()])),
});

const CHART = z.object({
  title: z.string(),
  hint: z.string(),
  x: z.object({ label: z.string(), scale: z.enum(['count', 'fraction']) }),
  series: z.array(z.object({ label: z.string(), points: z.array(z.tuple([z.number(), z.number()])) })),
});

const KEY = z.object({
  id: POSITION,
  name: z.string(),
  color: COLOR,
  classId: POSITION.optional(),
  /** Faults are hatched, so that they are not taken for a class of their colour. */
  isFault: z.boolean().optional(),
  /** Shown under the pointer, but not in the legend. */
  detail: z.string().optional(),
});

const LAYER = z.object({
  style: z.enum(['areas', 'lines']),
  /** A grey PNG. Pixels whose id has no key are left clear. */
  ids: z.base64(),
  /** Largest area first. */
  keys: z.array(KEY),
});

const PICTURE = z.object({
  width: z.int().positive(),
  height: z.int().positive(),
  /** A JPEG. Saved results can be scored with no readable colour image. */
  photo: z.base64().optional(),
  truth: LAYER,
  prediction: LAYER,
  error: LAYER,
});

const REPORT = z
  .object({
    version: z.literal(REPORT_VERSION),
    name: z.string(),
    created: z.iso.datetime(),
    task: z.string(),
    /** What was scored, and on what. */
    subject: z.string(),
    dataset: z.string(),
    /** Everything that the scores depend on, by its path in the config where it has one. */
    settings: z.array(z.tuple([z.string(), z.string()])),
    headline: z.array(FIGURE.extend({ value: VALUE })),
    classes: z.array(z.object({ id: POSITION, name: z.string(), color: COLOR })),
    classTable: TABLE.optional(),
    /** With `objects`, each is found (as its own class) or missed (as 0). */
    confusion: z.object({ unit: z.enum(['pixels', 'objects']), cells: z.array(CELL) }).optional(),
    charts: z.array(CHART),
    frames: TABLE,
    /** For some of the frames, by their row. */
    pictures: z.array(z.tuple([POSITION, PICTURE])),
    /** Milliseconds a frame: the median, and the time that nine frames in ten stay under. The first is the total. */
    stages: z.array(z.object({ name: z.string(), median: z.number(), slow: z.number() })),
    failed: z.array(z.object({ name: z.string(), error: z.string() })),
  })
  .refine(({ frames, pictures, confusion }) => {
    const references = [...pictures, ...(confusion?.cells.flatMap((cell) => cell.frames) ?? [])];
    return references.every(([row]) => row < frames.rows.length);
  });

const PAGE_DATA = z.object({ report: REPORT, baseline: REPORT.optional() });

export type Figure = z.infer<typeof FIGURE>;
export type Table = z.infer<typeof TABLE>;
export type Cell = z.infer<typeof CELL>;
export type Chart = z.infer<typeof CHART>;
export type Key = z.infer<typeof KEY>;
export type Layer = z.infer<typeof LAYER>;
export type Picture = z.infer<typeof PICTURE>;
export type Report = z.infer<typeof REPORT>;
export type PageData = z.infer<typeof PAGE_DATA>;

export function parsePageData(json: string): PageData {
  return PAGE_DATA.parse(JSON.parse(json));
}
