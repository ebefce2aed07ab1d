// Runs pipelines. The page has one engine for what is on screen, and one that trains and surveys.
import { DepthcutError, type ClassList } from '@depthcut/core/internal';
import { drawPhoto, withDistanceWarning, type ClassTable, type ReportedFrame } from '@depthcut/io/internal';
import { expose } from 'comlink';
import type { Annotation } from '../labelling/internal';
import { thumbnailOf } from '../pictures/thumbnail';
import { Dataset, truthOf } from '../storage/dataset';
import { catalogue } from './catalogue';
import { drawLayer, drawPrediction, predictionOf, type Clickables } from './layers';
import { openFrame, visit } from './open-frames';
import { configure, modelOf } from './pipelines';
import type { FrameRequest, LayerName, ModelSource, Recipe } from './requests';
import { scoreLayer } from './scores';
import { train } from './train';

export interface Survey {
  /** The mean of 1 − confidence over the frame, in which labelled pixels count as certain. */
  readonly doubt: number;
  readonly thumbnail: ImageData;
}

const engine = {
  catalogue,
  configure,
  train,

  classes: async (model: ModelSource | null): Promise<ClassList> => (await modelOf(model))?.classes ?? [],

  /** Spares it reading a frame that the page has read. */
  async adopt(request: FrameRequest, read: ReportedFrame): Promise<void> {
    await openFrame(request, read);
  },

  async warnings(request: FrameRequest, model: ModelSource | null): Promise<readonly string[]> {
    return withDistanceWarning((await openFrame(request)).report, request.entry, await modelOf(model)).warnings;
  },

  layer: (request: FrameRequest, recipe: Recipe, name: LayerName) =>
    visit(request, recipe, (visited) => drawLayer(visited, name)),

  score: (request: FrameRequest, recipe: Recipe, name: LayerName, annotation: Annotation, table: ClassTable) =>
    visit(request, recipe, (visited) => scoreLayer(visited, name, truthOf(annotation, table), table.classes)),

  predict: (request: FrameRequest, recipe: Recipe) => visit(request, recipe, predictionOf),

  /** `problem` says why there are no proposals. Labelling then goes on with superpixels. */
  clickables: (request: FrameRequest, recipe: Recipe) =>
    visit(request, recipe, async ({ run }): Promise<Clickables & { problem?: string }> => {
      const outlines = await run.get('outlines');
      try {
        return { outlines, proposals: await run.get('proposals') };
      } catch (error) {
        if (error instanceof DepthcutError) return { outlines, problem: error.message };
        throw error;
      }
    }),

  survey: (request: FrameRequest, recipe: Recipe, table: ClassTable) =>
    visit(request, recipe, async (visited): Promise<Survey> => {
      const prediction = await predictionOf(visited);
      const { stored } = await new Dataset(request.place).readAnnotation(request.entry, prediction, table);
      let doubt = 0;
      for (let pixel = 0; pixel < stored.length; pixel++)
        if (table.classOfStored[stored[pixel]] === 0) doubt += 1 - prediction.confidence[pixel];
      return {
        doubt: doubt / stored.length,
        thumbnail: await thumbnailOf(drawPhoto(visited.frame), drawPrediction(prediction)),
      };
    }),
};

export type Engine = typeof engine;

expose(engine);
