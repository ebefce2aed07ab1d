import { memoryOf, nodesReadBy, type Pipeline, type ProductName } from '@depthcut/core/internal';
import type { Needs } from '../execution/job';
import type { Workplace } from './run-frames';

/**
 * What a job takes that computes a product, or with none all stages. Its assets are fetched now, where that can be watched and a failure stops
 * the run before any frame. Other machines fetch their own.
 */
export async function meetNeeds(place: Workplace, pipeline: Pipeline, product?: ProductName): Promise<Needs> {
  const { graph } = pipeline;
  const nodes = product ? nodesReadBy(graph.giverOf(product)) : [...graph.nodes.values()];
  const { observer, nearby: isElsewhere } = place;
  if (!isElsewhere) await pipeline.fetchAssets({ nodes, progress: observer?.download?.bind(observer) });
  return { assets: await pipeline.instances.assetsOf(nodes), memory: memoryOf(nodes) };
}
