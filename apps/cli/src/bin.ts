#!/usr/bin/env node
// An old Node must get as far as the message, so this file uses no new syntax and imports the rest late.
if (process.features.require_module) {
  void import('./start');
} else {
  console.error(`error: depthcut needs Node 20.19, or 22.12 or later. This is Node ${process.versions.node}.`);
  process.exitCode = 1;
}
