// Opens one page in headless Firefox. No driver is needed, since Firefox can print a page's console.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';

const PREFERENCES = {
  'devtools.console.stdout.content': true,
  // The page is at a numeric loopback address, and Firefox's own services must stay off the network.
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'browser.newtabpage.enabled': false,
  'browser.aboutwelcome.enabled': false,
  'dom.ipc.processPrelaunch.enabled': false,
  'dom.max_script_run_time': 0,
};

/** The first line of the page's log that matches. */
export async function logOfFirefox(path, url, pattern) {
  const profile = mkdtempSync(join(tmpdir(), 'motes-firefox-'));
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});`);
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  const firefox = spawn(path, ['--headless', '--no-remote', '--profile', profile, url], {
    stdio: ['ignore', 'pipe', 'ignore'],
    env: { ...process.env, HOME: profile },
  });
  const exited = once(firefox, 'exit');
  onTestFinished(async () => {
    firefox.kill();
    await exited;
    rmSync(profile, { recursive: true, maxRetries: 10 });
  });
  for await (const line of createInterface(firefox.stdout)) if (pattern.test(line)) return line;
  throw new Error('Firefox ended before the page did.');
}
