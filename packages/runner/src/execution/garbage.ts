/**
 * For the moment between two frames, when none of their arrays is alive. A collection then keeps them from ageing into
 * the part of the heap that only a full one clears. It does nothing unless Node runs with `--expose-gc`.
 */
export function dropFrameGarbage(): void {
  globalThis.gc?.({ type: 'minor' });
}
