import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runServer } from 'verdaccio';

/** A verdaccio on loopback, with no uplink: it holds only what the tests publish. */
export async function startRegistry(folder: string) {
  mkdirSync(folder);
  const server = await runServer({
    self_path: join(folder, 'config.yaml'),
    storage: join(folder, 'storage'),
    max_body_size: '100mb',
    packages: { '**': { access: '$all', publish: '$all' } },
    web: { enable: false },
    log: { type: 'stdout', level: 'fatal' },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `//127.0.0.1:${server.address().port}/`;
  const url = `http:${host}`;
  const userconfig = join(folder, 'npmrc');
  writeFileSync(userconfig, `@depthcut:registry=${url}\n${host}:_authToken=anyone\n`);
  return {
    url,
    /** Replaces the user's own settings and tokens, so that nothing can be published anywhere else. */
    publishing: { npm_config_userconfig: userconfig, npm_config_registry: url },
    versionsOf: async (name) => Object.keys((await (await fetch(url + name)).json()).versions),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
