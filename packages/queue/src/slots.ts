import { fork, type ChildProcess } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Reply } from './protocol';
import type { SlotOrder } from './slot-process';

const IDLE_MS = 60_000;

interface Slot {
  /** Stands for the code that it has loaded. */
  readonly code: string;
  readonly child: ChildProcess;
  timer?: NodeJS.Timeout;
}

/**
 * The processes in which a queue worker computes. They are processes, not threads, because each works in the folder of
 * its command; and each serves one version of the code, since a loaded plugin can never be loaded anew.
 */
export class Slots {
  /** The one used last is first. */
  private idle: Slot[] = [];

  constructor(private readonly count: number) {}

  /** Rejects if the process dies. */
  async run(order: SlotOrder): Promise<Reply> {
    const code = JSON.stringify(order.code);
    const slot = this.idle.find((each) => each.code === code) ?? this.start(code);
    this.take(slot);
    const reply = await ask(slot.child, order);
    if ('refusal' in reply) this.stop(slot);
    else this.rest(slot);
    return reply;
  }

  close(): void {
    for (const slot of this.idle) this.stop(slot);
  }

  private start(code: string): Slot {
    const slot = { code, child: fork(fileURLToPath(import.meta.resolve('#slot')), { stdio: 'inherit' }) };
    slot.child.on('exit', () => this.take(slot)).on('error', () => this.stop(slot));
    return slot;
  }

  private take(slot: Slot): void {
    clearTimeout(slot.timer);
    this.idle = this.idle.filter((other) => other !== slot);
  }

  private rest(slot: Slot): void {
    slot.timer = setTimeout(() => this.stop(slot), IDLE_MS);
    this.idle.unshift(slot);
    // Room for two commands with different code to take turns.
    for (const spare of this.idle.slice(2 * this.count)) this.stop(spare);
  }

  private stop(slot: Slot): void {
    this.take(slot);
    slot.child.kill('SIGKILL');
  }
}

function ask(child: ChildProcess, order: SlotOrder): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const onExit = (code: number | null, signal: string | null): void =>
      reject(new Error(`worker exited with ${signal ? `signal: ${signal}` : `code: ${code}`}`));
    child.once('exit', onExit).once('error', reject);
    child.once('message', (reply: Reply) => {
      child.off('exit', onExit).off('error', reject);
      resolve(reply);
    });
    child.send(order);
  });
}
