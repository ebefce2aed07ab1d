import { memory } from './arena';

/** Gives a package's kernels, compiled on first use and bound to this thread's arena. */
export function loadKernels<Kernels>(base64: string): () => Kernels {
  let kernels: Kernels | undefined;
  return () => {
    if (!kernels) {
      const text = atob(base64);
      const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
      kernels = new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { memory } }).exports as Kernels;
    }
    return kernels;
  };
}
