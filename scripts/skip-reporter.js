/** A vitest reporter that says why tests were skipped. With DEPTHCUT_NO_SKIPS set, any skip fails the run. */
export default class SkipReporter {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests('skipped')]);
    const notes = skipped.map((test) => test.result().note ?? 'no reason given');
    for (const note of new Set(notes)) {
      console.warn(`Skipped ${notes.filter((other) => other === note).length}: ${note}`);
    }
    if (skipped.length === 0 || !process.env.DEPTHCUT_NO_SKIPS) return;
    console.error(`No test may be skipped here:\n${skipped.map((test) => `  ${test.fullName}`).join('\n')}`);
    process.exitCode = 1;
  }
}
