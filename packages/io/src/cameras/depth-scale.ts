import { DEPTH_ENCODINGS } from '../depth/encoding';
import type { Calibration } from './calibration';
import type { Fields } from './fields';

const SCALE_KEY = /depth.?(map|unit)?.?(scale|factor|units|shift)|factor.?depth/i;
const UNIT_NAMES = [
  [/^(mm|millimet(er|re)s?)$/i, 0.001],
  [/^(cm|centimet(er|re)s?)$/i, 0.01],
  [/^(m|met(er|re)s?)$/i, 1],
] as const;

/** How the depth is stored. `places` are the mappings in which another tool's scale is looked for. */
export function readSteps(fields: Fields, places: readonly Fields[]): Calibration {
  const encoding = fields.get('depthEncoding');
  const depthEncoding = DEPTH_ENCODINGS.find((known) => known === fields.text('depthEncoding')?.toLowerCase());
  if (encoding !== undefined && !depthEncoding)
    throw fields.error(`"depthEncoding" must be ${DEPTH_ENCODINGS.join(' or ')}.`);
  const depthUnit = namedUnit(fields, 'depthUnit') ?? fields.number('depthUnit');
  const depthConfirmed = fields.flag('depthConfirmed');
  if (depthUnit !== undefined && !(depthUnit > 0 && (depthUnit <= 1 || depthConfirmed))) {
    throw fields.error(
      `"depthUnit" is the metres in one stored step, such as 0.001 for millimetres, not ${depthUnit}.`,
    );
  }
  return { depthUnit: depthUnit ?? readScale(places), depthConfirmed, depthEncoding };
}

function namedUnit(fields: Fields, key: string): number | undefined {
  return UNIT_NAMES.find(([pattern]) => pattern.test(fields.text(key) ?? ''))?.[1];
}

function readScale(places: readonly Fields[]): number | undefined {
  const found = places.flatMap((place) =>
    place.keys
      .filter((key) => SCALE_KEY.test(`${place.path.at(-1)}.${key}`))
      .map((key) => ({ place, key, metres: unitOfScale(place, key) })),
  );
  const [first, ...others] = found.filter(({ metres }) => metres !== undefined);
  const other = others.find(({ metres }) => metres !== first.metres);
  if (!other) return (first as typeof first | undefined)?.metres;
  throw other.place.error(
    `"${other.key}" makes a step ${other.metres} m, and "${first.key}" ${first.metres} m. Add "depthUnit" with the right one.`,
  );
}

/** Tools mean three things by a scale, and its size tells which: real steps lie between 0.01 mm and 1 cm. */
function unitOfScale(fields: Fields, key: string): number | undefined {
  if (['object', 'boolean'].includes(typeof fields.get(key))) return undefined;
  const named = namedUnit(fields, key);
  if (named) return named;
  const scale = fields.number(key) ?? 0;
  const rounded = (metres: number): number => Number(metres.toPrecision(6));
  // BOP, Orbbec: millimetres in a step.
  if (scale > 0 && (fields.has('cam_K') || (scale > 0.01 && scale < 10))) return rounded(scale / 1000);
  // RealSense, Nerfstudio: metres in a step.
  if (scale > 0 && scale <= 0.01) return rounded(scale);
  // Open3D, TUM, ORB-SLAM: steps in a metre. RealSense's "depth units" are micrometres, which agrees only at 1000.
  if (scale >= 100 && (scale === 1000 || !/units/i.test(key))) return rounded(1 / scale);
  throw fields.error(
    `"${key}" is ${scale}, which tools read differently. Add "depthUnit": the metres in one stored step.`,
  );
}
