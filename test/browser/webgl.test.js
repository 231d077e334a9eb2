// Where z is 0, (x, y) is at (64 + 8x, 64 − 8y) in the picture. test/projects has `play`, and the state of the context.
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { BLUE, boxOf, expectNear, FADED, PICTURED, quarters, RED } from './pixels.js';
import { describeInBrowser, openPage, Picture } from './support.js';

describeInBrowser('motes/webgl', () => {
  let tab;
  beforeAll(async () => {
    tab = await openPage(new URL('webgl-page.js', import.meta.url));
  });
  afterAll(() => tab?.close());
  afterEach(() => expect(tab.problems.splice(0)).toEqual([]));
  const show = async (...effects) => new Picture(await tab.run(({ show }, given) => show(...given), effects));

  it.each([
    [{ scale: [1, 0.5], render: { pivot: [0.5, -0.5] } }, [48, 56, 32, 16]],
    [{ rotation3d: [0, 0, 45], render: { mode: 'oriented' } }, [64, 64, 45, 45]],
    [
      { size: 2, speed: 4, render: { mode: 'stretched', stretch: 0.5, stretchLength: 0, stretchBySize: true } },
      [64, 64, 16, 32],
    ],
    // Its near face is 6 from the camera.
    [{ render: { mode: 'mesh' } }, [64, 64, 43, 43]],
  ])('shapes %j', async (emitter, box) => expectNear(boxOf(await show([emitter])), box));

  it.each([
    [{ color: '#404040', render: { intensity: 2 ** 2.2 } }, 128],
    [{ render: { nearFade: 16 } }, 128],
    [{ modules: [{ type: 'collision', ground: -3 }], render: { softness: 6 } }, 124],
    [{ color: '#ffffff20', render: { erosion: 1 } }, 128],
  ])('shades %j', async (emitter, grey) => expectNear((await show([emitter])).at(64, 64), [grey, grey, grey], 4));

  it.each(PICTURED)('shows the quarters of %j', async (emitter, seen) =>
    expect(quarters(await show([emitter]))).toEqual(seen),
  );

  it.each(PICTURED)('shows the same quarters of %j with y down', async (emitter, seen) => {
    const url = await tab.run(({ showOnPage }, settings) => showOnPage(settings), emitter);
    expect(quarters(new Picture(url))).toEqual(seen);
  });

  it.each(FADED)('fades %j with an opacity of %d', async (emitter, opacity) => {
    const url = await tab.run(({ showFaded }, given) => showFaded(...given), [opacity, [emitter]]);
    expectNear(new Picture(url).at(64, 64), [64, 64, 64], 2);
  });

  it('draws a clear solid over what has a lower order, and hides what is behind an opaque one', async () => {
    const cube = (color, x) => ({ position: [x, 0, 0], color, render: { mode: 'mesh' } });
    const backdrop = (order) => [{ position: [0, 0, -4], size: 20, color: '#00f', render: { order } }];
    expectNear((await show([cube('#ff000000', 0)], backdrop(-1))).at(64, 64), BLUE);
    expectNear((await show([cube('#f00', 0)], backdrop(1))).at(64, 64), RED);
  });
});
