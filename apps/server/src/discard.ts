const { port1: nowhere } = new MessageChannel();
nowhere.close();

/** Frees arrays that each have a buffer of their own, now: a collection may be a long time coming. They become empty. */
export function discard(arrays: readonly Uint8Array[]): void {
  const buffers = arrays.filter(({ length }) => length > 0).map(({ buffer }) => buffer as ArrayBuffer);
  nowhere.postMessage(undefined, buffers);
}
