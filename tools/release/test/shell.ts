import { execFile } from 'node:child_process';
import { delimiter } from 'node:path';
import { fileURLToPath } from 'node:url';

/** With the pinned pnpm, which changesets calls by name. */
const TOOLS = fileURLToPath(new URL('../node_modules/.bin', import.meta.url));

/** What `npm test` says about this checkout must not reach an npm that runs elsewhere. */
const INHERITED = Object.entries(process.env).filter(
  ([name]) => !/^npm_config_(loglevel|prefix|local_prefix|global_prefix)$|^(NODE_ENV|NODE_PATH|INIT_CWD)$/i.test(name),
);

const ENVIRONMENT = {
  ...Object.fromEntries(INHERITED),
  PATH: [TOOLS, process.env.PATH].join(delimiter),
  // As docs/install.md says: no test downloads CUDA libraries.
  ONNXRUNTIME_NODE_INSTALL: 'skip',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
  npm_config_prefer_offline: 'true',
};

/** Runs a program in a folder, and gives its stdout. If it fails, the error holds all that it printed. */
export function run(cwd: string, [program, ...args]: string[], env = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env: { ...ENVIRONMENT, ...env }, maxBuffer: Infinity }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}
