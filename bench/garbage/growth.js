// Memory that must stay flat however long a program runs.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { fileURLToPath } from 'node:url';
import { shortEffects } from '../../test/soak/workloads.js';

export function bytesKeptPerEffect(effects) {
  const heapAfter = (count) => {
    shortEffects(count);
    globalThis.gc();
    return process.memoryUsage().heapUsed;
  };
  const before = heapAfter(5000);
  return (heapAfter(effects) - before) / effects;
}

/** How much higher the memory of `motes run` peaks when it writes twenty times as much: 2.5 GB. */
export function megabytesGainedByLongRun() {
  const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
  const input = JSON.stringify({ emitters: [{ bursts: [{ count: 50_000 }], lifetime: 'forever' }] });
  const report = "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";
  const peakKilobytes = (seconds) => {
    const run = ['run', '-', '--seconds', seconds, '--every', '1', '--format', 'arrow', '--out', devNull];
    const { status, stderr } = spawnSync(process.execPath, ['--import', report, cli, ...run], { input });
    assert.equal(status, 0, String(stderr));
    return Number(stderr);
  };
  return (peakKilobytes('10') - peakKilobytes('0.5')) / 1000;
}
