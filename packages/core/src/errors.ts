/** A fault that the user can mend. Its message is complete, and is shown with no stack trace. */
export class DepthcutError extends Error {}

/** A file or frame that cannot be used. */
export class InputError extends DepthcutError {
  override readonly name = 'InputError';
}

/** A wrong call, config or plugin. */
export class ConfigError extends DepthcutError {
  override readonly name = 'ConfigError';
}

/** A stage failed, or broke its contract. The message names it and its plugin; `cause` holds what it threw. */
export class StageError extends DepthcutError {
  override readonly name = 'StageError';
}

/** What was thrown, as text. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
