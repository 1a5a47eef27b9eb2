// Preloaded into a measured process: at its exit, reports the engine's phases and the peak memory on descriptor 3.
if (process.getBuiltinModule('node:worker_threads').isMainThread) {
  const phases = {};
  process.getBuiltinModule('node:diagnostics_channel').subscribe('throughline:phase', ({ phase, milliseconds }) => {
    phases[phase] = (phases[phase] ?? 0) + milliseconds;
  });
  process.on('exit', () => {
    const report = { phases, megabytes: process.resourceUsage().maxRSS / 1024 };
    process.getBuiltinModule('node:fs').writeSync(3, JSON.stringify(report));
  });
}
