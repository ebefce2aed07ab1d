import { fileURLToPath } from 'node:url';
import { ConfigError } from '@depthcut/core';
import { build, type BuildFailure } from 'esbuild';

/** The module at a `file:` address, with all that it imports, as one module for a browser. */
export async function bundlePlugin(address: string): Promise<string> {
  const file = fileURLToPath(address);
  try {
    const { outputFiles } = await build({
      entryPoints: [file],
      bundle: true,
      format: 'esm',
      platform: 'browser',
      write: false,
      logLevel: 'silent',
    });
    return outputFiles[0].text;
  } catch (cause) {
    const [{ text }] = (cause as BuildFailure).errors;
    throw new ConfigError(`Plugin ${file} cannot run in a browser: ${text}.`, { cause });
  }
}
