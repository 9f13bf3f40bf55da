// Preloaded into each measured command, to report the whole process's peak resident memory in kilobytes.
const { existsSync, readFileSync, writeSync } = process.getBuiltinModule('node:fs');
const STATUS = '/proc/self/status';

// On Linux, maxRSS starts from the parent's peak.
const peak = () =>
  existsSync(STATUS) ? /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8'))[1] : process.resourceUsage().maxRSS;

if (process.getBuiltinModule('node:worker_threads').isMainThread) process.on('exit', () => writeSync(3, `${peak()}`));
