/** Runs the part of a suite that the first argument names, with the arguments after it. */
export async function runPart(parts: Record<string, (...args: string[]) => unknown>): Promise<void> {
  const [name, ...args] = process.argv.slice(2);
  if (Object.hasOwn(parts, name)) await parts[name](...args);
  else {
    console.error(`Name one part: ${Object.keys(parts).join(', ')}.`);
    process.exitCode = 2;
  }
}
