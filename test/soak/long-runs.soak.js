import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { describeInBrowser, openPage } from '../browser/support.js';
import * as workloads from './workloads.js';

/** `call(name, argument)` runs a workload. `collect()` collects the garbage. */
function soak(call, collect) {
  it('a day of a looping effect keeps its rate and spin', async () => {
    const { streamed, burst, dropped, spin, orbit, radius } = await call('day');
    expect(Math.abs(streamed - 7.3 * 86_400)).toBeLessThanOrEqual(1);
    expect([burst, dropped]).toEqual([(3 * 86_400 * 10) / 3, 0]);
    expect(spin).toBeCloseTo(90, 2);
    expect(orbit).toBeCloseTo(30, 2);
    expect(radius).toBeCloseTo(5, 1);
  });

  it('100,000 short effects leave WebAssembly memory flat', async () => {
    const early = await call('shortEffects', 5000);
    expect(await call('shortEffects', 100_000)).toEqual({ bytes: early.bytes, left: 0 });
  });

  it('1,000 worlds let go of their memory', async () => {
    await call('shortWorlds', 1000);
    const liveAfterCollecting = async () => {
      await collect();
      return call('liveMemories');
    };
    await expect.poll(liveAfterCollecting, { timeout: 60_000 }).toBe(0);
  });
}

describe('Node', () => {
  soak(
    (name, argument) => ({ ...workloads })[name](argument),
    () => globalThis.gc(),
  );
});

describeInBrowser('Chromium', () => {
  let browser;
  let inspector;
  beforeAll(async () => {
    browser = await openPage(new URL('workloads.js', import.meta.url));
    inspector = await browser.page.context().newCDPSession(browser.page);
  });
  afterAll(() => browser?.close());

  soak(
    (...call) => browser.run((helpers, [name, argument]) => helpers[name](argument ?? undefined), call),
    () => inspector.send('HeapProfiler.collectGarbage'),
  );
});
