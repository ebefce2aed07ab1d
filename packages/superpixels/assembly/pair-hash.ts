/** The slot of a pair of ids in a table of 2^`slotBits`. */
// @inline
export function slotOfPair(low: i32, high: i32, slotBits: i32): i32 {
  return (low * 0x2c1b3c6d + high * 0x61c88647) >>> (32 - slotBits);
}
