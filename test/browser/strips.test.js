import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { PICTURES } from '../strips/pictures.js';
import { describeInBrowser, openPage, Picture } from './support.js';

describeInBrowser('strips', () => {
  let tab;
  beforeAll(async () => {
    tab = await openPage(new URL('strips-page.js', import.meta.url), { webgpu: true });
  });
  afterAll(() => tab?.close());
  afterEach(() => expect(tab.problems.splice(0)).toEqual([]));

  describe.each([
    ['three.js', 'WebGLRenderer'],
    ['three.js', 'WebGPU'],
    ['Babylon.js', 'WebGL2'],
    ['Babylon.js', 'WebGPU'],
    ['PixiJS', 'webgl'],
    ['PixiJS', 'webgpu'],
    ['motes/webgl', 'WebGL 2'],
  ])('%s, %s', (engine, kind) => {
    it.each(Object.keys(PICTURES))('draws %s', async (name) => {
      const [emitter, steps, check] = PICTURES[name];
      const url = await tab.run(({ show }, given) => show(...given), [[engine, kind], emitter, steps]);
      // The stage turns PixiJS upside down, to have y run up.
      check(new Picture(url), engine === 'PixiJS');
    });
  });
});
