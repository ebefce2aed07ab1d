import { CommanderError } from 'commander';
import { fitAddressLimit } from './address-limit';
import { createProgram } from './program/program';
import { EXIT_FAILED, EXIT_WRONG_CALL } from './terminal/exit-codes';

/** Runs one command and sets the exit code. */
export async function main(args: readonly string[]): Promise<void> {
  const program = createProgram().hook('preAction', (_, command) => fitAddressLimit(command, args));
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : EXIT_WRONG_CALL;
      return;
    }
    const { ConfigError, DepthcutError } = await import('@depthcut/core/internal');
    if (program.opts().debug) console.error(error);
    else if (error instanceof DepthcutError) console.error(`error: ${error.message}`);
    else console.error(`${String(error)}\nThat was not foreseen. --debug shows where it happened.`);
    process.exitCode = error instanceof ConfigError ? EXIT_WRONG_CALL : EXIT_FAILED;
  }
}
