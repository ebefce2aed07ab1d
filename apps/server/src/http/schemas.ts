// Requests are checked by these schemas, and /openapi.json is made from them.
import type { ObjectFilter } from '@depthcut/core/internal';
import { COLOR_ENCODINGS, DEPTH_ENCODINGS, MAX_SIDE } from '@depthcut/io/internal';
import type { OperationName } from '@depthcut/engine/internal';
import * as z from 'zod';
import { exportsOf, JSON_TYPE, mediaTypeOf, usualExportsOf } from '../exports';
import { DEPTH_TYPES } from '../work/raw-image';

const MAX_LAYOUT_BYTES = 1024;
/** Parsing YAML can take a thousand times its size. */
const MAX_CAMERA_BYTES = 128 * 1024;

function part(description: string): z.ZodType<Uint8Array> {
  const isBytes = (value: unknown): boolean => value instanceof Uint8Array;
  return z.custom<Uint8Array>(isBytes, 'this part is missing').meta({ type: 'string', format: 'binary', description });
}

/** What is not JSON stays text, for the schema to refuse. */
function fromJson(bytes: unknown): unknown {
  const text = new TextDecoder().decode((bytes as Uint8Array).subarray(0, MAX_LAYOUT_BYTES));
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

const LAYOUT = {
  width: z.int().min(1).max(MAX_SIDE),
  height: z.int().min(1).max(MAX_SIDE),
  step: z.int().min(1).optional().describe('Bytes from one row to the next. By default, rows have no padding.'),
  bigEndian: z.boolean().optional(),
};

function layout(image: string, encodings: object): z.ZodType {
  const fields = z.strictObject({ encoding: z.enum(Object.keys(encodings)), ...LAYOUT });
  return z.preprocess(fromJson, fields).optional().describe(`JSON that makes \`${image}\` raw pixels.`);
}

export const FORM = z.strictObject({
  color: part('An image file, raw pixels, or an organised PCD cloud that holds the depth too.'),
  depth: part('A depth file, or raw pixels. Superpixels and models with a backbone can do without.').optional(),
  camera: part("A camera file's content, or a preset's name.")
    .refine(({ length }) => length <= MAX_CAMERA_BYTES, "is larger than 128 KiB. Send only this frame's camera.")
    .optional(),
  colorLayout: layout('color', COLOR_ENCODINGS),
  depthLayout: layout('depth', DEPTH_TYPES),
});

export interface Query extends ObjectFilter {
  readonly model: string;
  readonly depthUnit?: number;
  readonly depthEncoding?: (typeof DEPTH_ENCODINGS)[number];
  readonly top?: number;
  readonly export?: string[];
}

export function querySchema(operation: OperationName, models: string[], answer: 'json' | 'file'): z.ZodType {
  const list = (value: unknown): unknown[] => [value].flat().join().split(',');
  return z.strictObject({
    model: z.enum(models).default(models[0]),
    depthUnit: z.coerce.number().positive().optional().describe('Metres in one stored step of the depth.'),
    depthEncoding: z.enum(DEPTH_ENCODINGS).optional(),
    ...(operation === 'propose' && { top: z.coerce.number().int().min(1).optional().describe('How many to give.') }),
    ...(operation === 'segment' && {
      minScore: z.coerce.number().min(0).max(1).optional().describe('Objects that score less are left out.'),
      only: z
        .preprocess((value) => [value].flat(), z.array(z.string()))
        .optional()
        .describe('The classes whose objects to list: repeated, or separated by commas.'),
    }),
    ...(answer === 'json' && {
      export: z
        .preprocess(list, z.array(z.enum(exportsOf(operation))))
        .default(usualExportsOf(operation))
        .describe('What to include: repeated, or separated by commas.'),
    }),
  });
}

const MASK = z.object({ size: z.array(z.int()), counts: z.string() }).describe("COCO's compressed RLE.");
const NUMBERS = z.array(z.number());

const RECORDS: Partial<Record<string, z.ZodType>> = {
  objects: z.object({
    id: z.int(),
    class: z.string(),
    classId: z.int(),
    score: z.number(),
    area: z.int().describe('In pixels.'),
    bounds: NUMBERS.describe('x, y, width and height, in pixels.'),
    box: z
      .object({ center: NUMBERS, size: NUMBERS, rotation: NUMBERS.describe('A quaternion: x, y, z, w.') })
      .nullable()
      .describe("In metres in the colour camera's frame. Its y axis points up, and `size` is length, height, width."),
    mask: MASK,
  }),
  proposals: z.object({ score: z.number(), segmentation: MASK }),
};

export function fileSchema(name: string): z.ZodType {
  const type = mediaTypeOf(name);
  if (type === JSON_TYPE) return z.array(RECORDS[name] ?? z.unknown()).describe('Best first.');
  return z
    .unknown()
    .meta({ description: 'The file.', content: { [type]: { schema: { type: 'string', format: 'binary' } } } });
}

export function documentSchema(operation: OperationName): z.ZodType {
  const exports = exportsOf(operation).map((name) => {
    const type = mediaTypeOf(name);
    const schema = type === JSON_TYPE ? fileSchema(name) : z.string().meta({ format: 'byte', description: type });
    return [name, schema.optional()] as const;
  });
  return z.object({
    width: z.int(),
    height: z.int(),
    depthUnit: z.object({ metres: z.number(), source: z.string() }).optional(),
    medianDistance: z.number().optional().describe('Metres.'),
    warnings: z.array(z.string()),
    summary: z.record(z.string(), z.unknown()).optional().describe("Counts, and each class's share of the pixels."),
    ...Object.fromEntries(exports),
  });
}

const refusal = (description: string): z.ZodType => z.object({ error: z.string() }).describe(description);

export const REFUSALS = {
  400: refusal('The request or its frame cannot be used.'),
  401: refusal('The token is missing or wrong.'),
  408: refusal('The request stopped arriving.'),
  413: refusal('The request or its frame is too large.'),
  503: refusal('The waiting line is full. Retry-After says when to try again.'),
};

export const HEALTH = z.object({ status: z.string() });

export const MODELS = z.array(
  z.object({
    name: z.string(),
    operations: z.array(z.string()),
    classes: z.array(z.object({ id: z.int(), name: z.string(), color: z.string(), object: z.boolean() })),
  }),
);
