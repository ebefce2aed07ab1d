import { randomUUID } from 'node:crypto';
import { mkdir, open, readdir, rename, rm, stat, utimes, writeFile, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';

const BEAT_MS = 500;
/** A draft that shows no sign of life for this long was left by a process that has died. */
const STALE_MS = 5000;
/** In place of a holder's id. */
const FREE = 'free';

const touch = (path: string): Promise<void> => utimes(path, new Date(), new Date());

/**
 * The one unfinished copy of an asset, `KEY.HOLDER.part`, which is also the lock on it. It changes hands by being renamed,
 * which only one taker can do, on any file system and whatever became of the last holder. One that was only asleep may
 * still write to it, but writes the same bytes to the same places.
 */
export class Draft {
  private readonly heartbeat: NodeJS.Timeout;
  private readonly losing = new AbortController();
  /** Aborts when another has taken the draft over. */
  readonly lost = this.losing.signal;

  private constructor(
    readonly path: string,
    private readonly freePath: string,
    readonly file: FileHandle,
  ) {
    this.heartbeat = setInterval(() => void this.isHeld(), BEAT_MS).unref();
  }

  /** The draft; or, while another holds it, how many bytes it has. */
  static async claim(folder: string, key: string): Promise<Draft | number> {
    const pathOf = (holder: string): string => join(folder, `${key}.${holder}.part`);
    const list = async (): Promise<string[]> =>
      (await readdir(folder)).filter((name) => name.startsWith(`${key}.`) && name.endsWith('.part')).sort();
    const own = pathOf(randomUUID());
    await mkdir(folder, { recursive: true });
    const [other] = (await list()).map((name) => join(folder, name));
    if (other) {
      try {
        const { size, mtimeMs } = await stat(other);
        if (other !== pathOf(FREE) && Math.abs(Date.now() - mtimeMs) < STALE_MS) return size;
        await touch(other);
        await rename(other, own);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'ENOENT') return 0;
        throw error;
      }
    } else {
      await writeFile(own, '');
      // Of several that start at once, those that see another step back.
      if ((await list()).length > 1) return rm(own).then(() => 0);
    }
    return new Draft(own, pathOf(FREE), await open(own, 'r+'));
  }

  /** Also shows the others that it is. */
  async isHeld(): Promise<boolean> {
    await touch(this.path).catch(({ code }: NodeJS.ErrnoException) => code === 'ENOENT' && this.losing.abort());
    return !this.lost.aborted;
  }

  async saveAs(path: string): Promise<void> {
    await this.file.sync();
    await rename(this.path, path);
  }

  /** What was not saved is left for the next taker, if it holds anything. */
  async release(): Promise<void> {
    clearInterval(this.heartbeat);
    const { size } = await this.file.stat();
    await this.file.close();
    await (size > 0 ? rename(this.path, this.freePath) : rm(this.path)).catch(() => undefined);
  }
}
