// Loaded into a timed process, whose CPU time and peak memory it writes to descriptor 3. It is CommonJS because
// `--import` would send the program through the loader of ES modules, which doubles the time that it takes to start.
const { existsSync, readFileSync, writeSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

function tellUsage() {
  // Linux starts `maxRSS` from that of the parent process, so its own figure is asked for there.
  const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : '';
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const peakMb = (/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? maxRSS) / 1024;
  writeSync(3, JSON.stringify({ cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMb }));
}

if (isMainThread) process.on('exit', tellUsage);
