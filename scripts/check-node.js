// Ends an old Node with one line, so it uses no new syntax. The floor is where `require()` learnt to load ES modules.
if (!process.features.require_module) {
  console.error(`error: depthcut needs Node 20.19, or 22.12 or later. This is Node ${process.versions.node}.`);
  process.exit(1);
}
