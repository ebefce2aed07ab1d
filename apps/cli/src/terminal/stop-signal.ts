export const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** A signal to a group of processes arrives twice where the parent, such as npm, also passes it on. */
const ECHO_MS = 300;

/** Resolves at the first Ctrl-C or SIGTERM. A second one ends the process at once, as usual. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      setTimeout(() => STOP_SIGNALS.forEach((signal) => process.off(signal, stop)), ECHO_MS).unref();
      resolve();
    };
    for (const signal of STOP_SIGNALS) process.on(signal, stop);
  });
}
