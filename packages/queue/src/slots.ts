import { fork, type ChildProcess } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Reply } from './protocol';
import type { SlotOrder } from './slot-process';

const IDLE_MS = 60_000;

/** In MiB. */
export interface SlotMemory {
  /** For all slots together. */
  readonly room: number;
  /** What one holds beyond what its job declares. */
  readonly each: number;
}

interface Slot {
  /** Stands for the code that it has loaded, and for its job if that declares memory: it then serves no other. */
  readonly purpose: string;
  readonly memory: number;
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
  private readonly busy = new Set<Slot>();
  /** The tasks that wait for room, first come first. Each starts if it can, and says whether it did. */
  private readonly waiting: (() => boolean)[] = [];

  constructor(
    private readonly count: number,
    private readonly memory: SlotMemory,
  ) {}

  /** Waits until there is room for the task, or no other runs. Rejects if the process dies. */
  async run(order: SlotOrder): Promise<Reply> {
    const slot = await new Promise<Slot>((resolve) => {
      this.waiting.push(() => {
        const claimed = this.claim(order);
        if (claimed) resolve(claimed);
        return Boolean(claimed);
      });
      this.admit();
    });
    try {
      const reply = await ask(slot.child, order);
      if ('refusal' in reply) this.stop(slot);
      else this.rest(slot);
      return reply;
    } finally {
      this.busy.delete(slot);
      this.admit();
    }
  }

  close(): void {
    for (const slot of this.idle) this.stop(slot);
  }

  private admit(): void {
    while (this.waiting[0]?.()) this.waiting.shift();
  }

  private claim({ code, job, needs }: SlotOrder): Slot | undefined {
    const memory = this.memory.each + (needs?.memory ?? 0);
    const fitsBeside = (slots: Iterable<Slot>): boolean =>
      [...slots].reduce((sum, other) => sum + other.memory, memory) <= this.memory.room;
    if (this.busy.size > 0 && !fitsBeside(this.busy)) return undefined;
    const purpose = JSON.stringify([code, needs?.memory ? job : null]);
    const ready = this.idle.find((each) => each.purpose === purpose);
    while (!ready && this.idle.length > 0 && !fitsBeside([...this.busy, ...this.idle]))
      this.stop(this.idle[this.idle.length - 1]);
    const slot = ready ?? this.start(purpose, memory);
    this.take(slot);
    this.busy.add(slot);
    return slot;
  }

  private start(purpose: string, memory: number): Slot {
    const slot = { purpose, memory, child: fork(fileURLToPath(import.meta.resolve('#slot')), { stdio: 'inherit' }) };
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
