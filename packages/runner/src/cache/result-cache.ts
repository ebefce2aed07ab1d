import type { ProductCache } from '@depthcut/core';
import type { FrameReference } from '@depthcut/io/node';
import { thisBuild } from './build';
import { DiskStore } from './disk-store';
import { hashFrame, type FrameContent } from './frame-content';
import { hashOf } from './hash';
import type { Giver, PipelineKeys } from './pipeline-keys';
import type { CacheSettings } from './settings';

/** Larger products cost more to keep than they save. */
const MAX_PRODUCT_BYTES = 2 ** 20;

/** Finished work, by all that it depends on. One is opened for each job. */
export class ResultCache {
  readonly store: DiskStore;
  private readonly build = thisBuild();

  constructor(settings: CacheSettings) {
    this.store = new DiskStore(settings);
  }

  keyOf(...parts: unknown[]): string {
    return hashOf(this.build, ...parts);
  }

  /** Undefined for a frame whose files cannot be read. */
  async open(reference: FrameReference, { labelled = false } = {}): Promise<FrameCache | undefined> {
    const read = (): Promise<FrameContent | undefined> => hashFrame(reference, labelled);
    const content = await read();
    return content && new FrameCache(this, content, async () => (await read())?.whole === content.whole);
  }
}

/** The cache as one task sees it. */
export class FrameCache {
  private readonly products: ProductCache = new Map();
  /** The products that the store lacks: their keys there, by their keys in `products`. */
  private readonly wanted = new Map<string, string>();

  constructor(
    private readonly cache: ResultCache,
    private readonly content: FrameContent,
    private readonly isUnchanged: () => Promise<boolean>,
  ) {}

  /** For a result of this frame that also depends on `parts`. */
  keyOf(...parts: unknown[]): string {
    return this.cache.keyOf(this.content.whole, ...parts);
  }

  recall(key: string): unknown {
    return this.cache.store.get(key);
  }

  /** For `Pipeline.open`: holds what earlier runs left on the way to the targets. */
  async productsFor(keys: PipelineKeys, targets: readonly Giver[]): Promise<ProductCache> {
    for (const node of keys.checkpointsOf(targets)) {
      const [slot, key] = [
        await keys.pipeline.keyOf(node),
        this.cache.keyOf(this.content.frame, await keys.keyOf(node)),
      ];
      const product = this.recall(key);
      if (product === undefined) this.wanted.set(slot, key);
      else this.products.set(slot, Promise.resolve(product));
    }
    return this.products;
  }

  /** Stores results by key, and the new products. False, with nothing stored, if the frame's files changed meanwhile. */
  async keep(results: Readonly<Record<string, unknown>>): Promise<boolean> {
    if (!(await this.isUnchanged())) return false;
    const { store } = this.cache;
    for (const [key, result] of Object.entries(results)) store.put(key, result);
    for (const [slot, key] of this.wanted) {
      if (this.products.has(slot)) store.put(key, await this.products.get(slot), MAX_PRODUCT_BYTES);
    }
    return true;
  }
}

/** The result under `jobKey`, computed and kept if there is none. */
export async function remember<Result>(
  frame: FrameCache | undefined,
  jobKey: string | undefined,
  compute: () => Promise<Result>,
): Promise<Result> {
  if (!frame) return compute();
  const key = frame.keyOf(jobKey);
  const recalled = frame.recall(key) as Result | undefined;
  if (recalled !== undefined) return recalled;
  const result = await compute();
  await frame.keep({ [key]: result });
  return result;
}
