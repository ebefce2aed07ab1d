import { areAlike, mapSides, type Sides } from './names';

/** A time in a name, and the text around it. */
export interface Stamp {
  readonly seconds: number;
  readonly before: string;
  readonly after: string;
}

interface Clock {
  /** Its groups are `whole` and perhaps `point` and `fraction`. */
  readonly pattern: RegExp;
  /** Seconds in a step of `whole`. */
  readonly unit: number;
  /** Nothing but its steps shows that it is a clock and not a counter. */
  readonly guessed?: boolean;
  /** `whole` is a date and a time of day. */
  readonly isDate?: boolean;
}

const FRACTION = String.raw`(?:(?<point>\.)(?<fraction>\d+))?`;
/** Roboflow writes the point as a dash, and ROS's seconds and nanoseconds are often joined by `_`. */
const ANY_FRACTION = String.raw`(?<point>[._-])(?<fraction>\d+)`;

const clock = (unit: number, pattern: string): Clock => ({ unit, pattern: new RegExp(`(?<!\\d)${pattern}(?!\\d)`) });

/** The first that a name shows is taken. */
const CLOCKS: readonly Clock[] = [
  // With a unit, as Orbbec's samples write it.
  ...['ms', 'us', 'ns'].map((unit, index) =>
    clock(1e-3 ** (index + 1), String.raw`(?<whole>\d+)${FRACTION}${unit}(?![a-z])`),
  ),
  // Since 1970. NYU's raw frames have the device's count after it.
  clock(1, String.raw`(?<whole>1\d{9})${ANY_FRACTION}(?:(?<=[.-]\d{6})-\d{6,}$)?`),
  clock(1e-3, String.raw`(?<whole>1\d{12})(?:[.-]\d{14}|${FRACTION})`),
  clock(1e-6, String.raw`(?<whole>1\d{15})`),
  clock(1e-9, String.raw`(?<whole>1\d{18})`),
  { ...clock(1, String.raw`(?<whole>20\d\d(?:\D?\d\d){5})(?<point>\D?)(?<fraction>\d{3,9})`), isDate: true },
  // Since the device started: rs-convert, Orbbec's Python sample, SUN3D and Redwood, and plain seconds.
  clock(1e-3, String.raw`(?<whole>\d+)[.-]\d{14}`),
  clock(1e-3, String.raw`(?<=\dx\d+_\d+_)(?<whole>\d+)$`),
  clock(1e-6, String.raw`(?<=^\d{7}-)(?<whole>\d{12})$`),
  clock(1, String.raw`(?<![a-zA-Z])(?<whole>\d+)(?<point>\.)(?<fraction>\d+)`),
  // Azure Kinect counts microseconds.
  { ...clock(1e-6, String.raw`(?<whole>\d{5,12})(?=\D*$)`), guessed: true },
];

/** The times in the names, by the one clock that both sides show. */
export function readStamps(stems: Sides): { stamps: Sides<Stamp | undefined>; guessed?: boolean } | undefined {
  const found = CLOCKS.find(({ pattern }) => stems.every((side) => side.some((stem) => pattern.test(stem))));
  if (!found) return undefined;
  const matches = mapSides(stems, (stem) => found.pattern.exec(stem));
  const groups = matches.flat().flatMap((match) => (match?.groups ? [match.groups] : []));
  const digits = groups.reduce((most, { fraction = '' }) => Math.max(most, fraction.length), 0);
  const isDecimal = groups.some(({ point }) => point === '.');
  // The time at which a capture began, and then a counter.
  if (digits > 0 && !isDecimal && digits < 6 && (digits < 3 || areAlike(groups.map(({ whole }) => whole))))
    return undefined;

  const stamps = mapSides(matches, (match): Stamp | undefined => {
    if (!match?.groups) return undefined;
    const { whole, fraction = '0' } = match.groups;
    // Nanoseconds that were printed as a number of their own have lost their leading zeros.
    const part = Number(`0.${isDecimal && digits !== 9 ? fraction : fraction.padStart(digits, '0')}`);
    const [before, after] = [match.input.slice(0, match.index), match.input.slice(match.index + match[0].length)];
    return { seconds: ((found.isDate ? secondsOfDate(whole) : Number(whole)) + part) * found.unit, before, after };
  });
  return { stamps, guessed: found.guessed };
}

function secondsOfDate(text: string): number {
  const [year, month, ...rest] = (text.match(/^\d{4}|\d\d/g) ?? []).map(Number);
  return Date.UTC(year, month - 1, ...rest) / 1000;
}
