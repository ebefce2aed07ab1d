import type { ConfigLayer } from '@depthcut/core/internal';

/** What the page starts from, as `session.json`. The build's own is empty; the local server writes the command's. */
export interface Session {
  /** The dataset folder that the server shares under `dataset/`. */
  readonly folder?: { readonly path: string; readonly name: string };
  /** A shipped model, or with an `address`, a file. Absent for the default model, and null for none. */
  readonly model?: { readonly name: string; readonly address?: string } | null;
  /** Laid over the model's config. */
  readonly layers?: readonly ConfigLayer[];
  /** `source` is the module as a config names it, and `address` its bundle. */
  readonly plugins?: readonly { readonly source: string; readonly address: string }[];
}
