import { ConfigError, Host, type PinnedAsset, type PluginFactory } from '@depthcut/core/internal';
import { frameName, type FrameReader, type FrameReference } from '@depthcut/io/internal';

declare module '@depthcut/core' {
  interface Services {
    /** Reads the frames that tasks name. */
    frames: FrameReader;
  }
}

export interface FrameTask {
  readonly frame: FrameReference;
}

/** What a worker must have for a job. */
export interface Needs {
  readonly assets: readonly PinnedAsset[];
  /** The MiB that its stages declare. */
  readonly memory: number;
}

/** What all the tasks of a run share: the pipeline, its weights, and what to make. It is sent once a worker. */
export interface Job<OwnTask extends Partial<FrameTask> = Partial<FrameTask>, OwnResult = unknown> {
  readonly kind: string;
  /** A plugin is the address of its module. One given as a function can neither leave this thread nor be cached. */
  readonly pipeline?: { readonly plugins: readonly (string | PluginFactory)[] };
  readonly needs?: Needs;
  /** Never set: it carries the types. */
  readonly types?: { readonly task: OwnTask; readonly result: OwnResult };
}

/** One frame's part of a job: a small JSON message. */
export type Task<Of extends Job = Job> = NonNullable<Of['types']>['task'];
export type Result<Of extends Job = Job> = NonNullable<Of['types']>['result'];

export interface Failure {
  /** Complete, and names the file. */
  readonly message: string;
  /** True where the config is at fault, so that no other frame would fare better. */
  readonly fatal?: boolean;
  readonly stack?: string;
}

export type Outcome<Value = unknown> = { readonly result: Value } | { readonly failure: Failure };

/** It never rejects: a fault is an outcome. */
export interface RunTask<Of extends Job = Job> {
  (task: Task<Of>): Promise<Outcome<Result<Of>>>;
  /** Releases what the job's stages hold on this thread. */
  close?(): Promise<void>;
}

/** Does a job's tasks. The host that it was opened with lives as long as the job. */
export type Work<Of extends Job> = (task: Task<Of>) => Promise<Result<Of>>;

/** By the jobs' kind. */
export type Openers = Readonly<Record<string, (job: never, host: Host) => Promise<unknown>>>;

/** The one function that runs tasks, on any thread or machine. */
export function startJob<Of extends Job>(openers: Openers, job: Of, parent: Host): RunTask<Of> {
  const host = new Host({}, parent);
  let opened: Promise<Work<Of>> | undefined;
  const runTask: RunTask<Of> = async (task) => {
    try {
      opened ??= openers[job.kind](job as never, host) as Promise<Work<Of>>;
      return { result: await (await opened)(task) };
    } catch (error) {
      return { failure: toFailure(error, task.frame) };
    }
  };
  return Object.assign(runTask, { close: () => host.dispose() });
}

export function toFailure(thrown: unknown, frame?: FrameReference): Failure {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const { stack } = error.cause instanceof Error ? error.cause : error;
  if (error instanceof ConfigError) return { message: error.message, fatal: true, stack };
  if (!frame) return { message: error.message, stack };
  const [subject] = error.message.split(': ');
  const files = [frame.color, frame.depth, frame.camera, frame.labels, frame.instances].flat();
  // A saved result's path is not among the frame's files, but it too ends in the frame's name.
  const namesFile =
    frameName(subject) === frame.name || files.some((file) => typeof file === 'string' && subject.startsWith(file));
  return { message: namesFile ? error.message : `${frame.color}: ${error.message}`, stack };
}
