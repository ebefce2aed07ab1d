import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { requireOrSkip, type Skippable } from './requirements';

const LOOPBACK = '127.0.0.1';

export function hasRedis(): boolean {
  return spawnSync('redis-server', ['--version']).status === 0;
}

/** Skips the running test if there is no `redis-server` on the path. */
export function requireRedis(test: Skippable): void {
  requireOrSkip(test, hasRedis(), 'Redis', 'install it (apt install redis-server)');
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A Redis server of one's own, on loopback. It keeps nothing unless its arguments say so. */
export class RedisServer {
  readonly url: string;
  private readonly folder = mkdtempSync(join(tmpdir(), 'depthcut-redis-'));
  private child?: ChildProcess;

  private constructor(
    readonly port: number,
    private readonly args: readonly string[],
  ) {
    this.url = `redis://${LOOPBACK}:${port}`;
  }

  static async start(...args: string[]): Promise<RedisServer> {
    const server = new RedisServer(await freePort(), args);
    await server.restart();
    return server;
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** On the same port, after killing it if it runs. */
  async restart(): Promise<void> {
    await this.kill();
    const args = ['--bind', LOOPBACK, '--port', String(this.port), '--dir', this.folder, '--save', '', ...this.args];
    const child = (this.child = spawn('redis-server', args, { stdio: ['ignore', 'pipe', 'inherit'] }));
    let log = '';
    await new Promise<void>((resolve, reject) => {
      child.once('error', reject).once('exit', () => reject(new Error(`redis-server ended:\n${log}`)));
      child.stdout.on('data', (text) => (log += String(text)).includes('Ready to accept') && resolve());
    });
  }

  async kill(): Promise<void> {
    if (this.child?.kill('SIGKILL')) await once(this.child, 'exit');
    this.child = undefined;
  }

  async close(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
