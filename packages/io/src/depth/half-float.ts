/** What one step of a half's 11-bit significand is worth, by exponent. The last exponent holds infinity and NaN. */
const HALF_STEPS = new Float32Array(32).map((_, exponent) =>
  exponent === 31 ? NaN : 2 ** (Math.max(exponent, 1) - 25),
);

export function halfToFloat(half: number): number {
  const exponent = (half >> 10) & 31;
  return (half >> 15 ? -1 : 1) * ((half & 1023) + (exponent > 0 ? 1024 : 0)) * HALF_STEPS[exponent];
}
