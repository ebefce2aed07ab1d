// What a command and its workers say to each other. Redis carries these small messages; all else lies in shared files.
import type { Needs, Task } from '@depthcut/engine/internal';

export interface QueueSettings {
  /** `redis://HOST:PORT`, or `rediss://` for TLS. It may hold a user, a password and a database's number. */
  readonly url: string;
  /** How long to go on with no worker or no Redis. */
  readonly waitSeconds: number;
}

/** Its number is raised when these messages change. */
export const QUEUE_NAME = 'depthcut-1';

export interface TaskMessage {
  /** The id of the command's run. Its tasks are worth doing only while `leaseKey(run)` exists. */
  readonly run: string;
  /** The command's working folder, from which paths are taken. */
  readonly folder: string;
  /** The job's file in the run's spool. */
  readonly job: string;
  readonly task: Task;
  readonly code: JobCode;
  readonly needs?: Needs;
  /** False under `--no-cache`. */
  readonly reuse: boolean;
}

/** The code that a job needs. */
export interface JobCode {
  readonly plugins: readonly string[];
  /** A hash of the build and the plugins' modules. A worker with other code refuses the job. */
  readonly source: string;
  /** A hash of the plugins' other files, which they may have read as they loaded. */
  readonly data: string;
}

/** An outcome in base64, or the name of its file in the spool. */
export type Parcel = { readonly inline: string } | { readonly file: string };

/** `refusal` says why this worker can do none of the job. `lapsed` says that the run had no lease. */
export type Reply = Parcel | { readonly refusal: string } | { readonly lapsed: true };

export function leaseKey(run: string): string {
  return `${QUEUE_NAME}:lease:${run}`;
}
