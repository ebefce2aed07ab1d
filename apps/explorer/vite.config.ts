import { defaultClientConditions, defineConfig } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';

export default defineConfig({
  plugins: [viteSingleFile()],
  resolve: { conditions: ['depthcut-source', ...defaultClientConditions] },
  build: { modulePreload: false },
  logLevel: 'warn',
});
