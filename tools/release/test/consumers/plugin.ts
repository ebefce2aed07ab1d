// A plugin with a product and a service of its own.
import type { PluginFactory } from '@depthcut/core';
import { createFrame, load } from 'depthcut';

declare module '@depthcut/core' {
  interface Products {
    nearest: number;
    nearestInInches: number;
  }
  interface Services {
    ruler: { inchesOf(metres: number): number };
  }
}

const plugin: PluginFactory = ({ z, defineStage }) => ({
  name: 'ruler',
  apiVersion: 1,
  services: { ruler: () => ({ inchesOf: (metres) => metres / 0.0254 }) },
  stages: [
    defineStage({
      kind: 'derivation',
      id: 'nearest',
      version: 1,
      description: 'The least depth.',
      gives: 'nearest',
      needs: ['measuredDepth'],
      options: z.object({}),
      create: () => (inputs) => Math.min(...inputs.measuredDepth),
    }),
    defineStage({
      kind: 'derivation',
      id: 'nearest-in-inches',
      version: 1,
      description: 'The same in inches.',
      gives: 'nearestInInches',
      needs: ['nearest'],
      services: ['ruler'],
      options: z.object({}),
      create(_, { services }) {
        // @ts-expect-error The service has the type that was merged.
        void services.ruler.feetOf;
        return ({ nearest }) => services.ruler.inchesOf(nearest);
      },
    }),
  ],
});

const frame = createFrame({ width: 2, height: 1, color: new Uint8Array(6), depth: Uint16Array.of(2540, 1270) });
const run = (await load(null, { plugins: [plugin] })).open(frame);
const inches: number = await run.get('nearestInInches');
console.log(inches);

// @ts-expect-error No plugin has merged this product.
export const misuse = () => run.get('farthest');
