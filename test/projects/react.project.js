import { afterAll, beforeAll, expect, it } from 'vitest';
import { BLACK, GREEN, RED } from '../browser/pixels.js';
import { describeInBrowser, openPage, Picture } from '../browser/support.js';
import { inProject } from './support.js';

const dot = (settings) => ({
  params: { team: { type: 'color', default: '#ff0000' } },
  emitters: [
    {
      name: 'dot',
      capacity: 8,
      bursts: [{ count: 1 }],
      lifetime: 900,
      speed: 0,
      size: 16,
      space: 'local',
      color: { param: 'team' },
      render: { texture: 'builtin:square' },
      ...settings,
    },
  ],
});

for (const project of ['oldest', 'app']) {
  describeInBrowser(`motes/r3f in the ${project} project`, () => {
    let page;
    const show = (effect, more) =>
      page.run(({ render }, props) => render(props), { effect, shot: dot({ lifetime: 0.2 }), ...more });
    const poll = (code) => expect.poll(() => page.run(code));
    const colorAt = (x, y) => expect.poll(async () => new Picture(await page.run(({ picture }) => picture())).at(x, y));
    const state = () =>
      page.run(({ seen: { ref, world } }) => [ref.current.id, world.effects.length, world.particleCount]);
    beforeAll(async () => {
      page = await openPage(inProject(project, 'react.js'));
    });
    afterAll(() => page?.close());

    it('plays one copy, which props, a new definition and Suspense never restart', async () => {
      await show({ definition: dot(), position: [-16, 0, 0] });
      await colorAt(16, 32).toEqual(RED);
      const first = await state();
      expect(first.slice(1)).toEqual([1, 1]);
      expect(await page.run(({ seen }) => seen.atMount === seen.ref.current)).toBe(true);

      await show({ definition: dot(), position: [16, 0, 0], params: { team: '#00ff00' } });
      await colorAt(48, 32).toEqual(RED);
      await page.run(({ seen }) => seen.ref.current.emitters[0].emit(1, { position: [0, 20, 0] }));
      await colorAt(48, 12).toEqual(GREEN);
      await show({ definition: dot(), position: [16, 0, 0], tint: '#00ff00' });
      await colorAt(48, 32).toEqual(BLACK);
      expect(await page.run(({ seen }) => seen.ref.current.getParam('team'))).toEqual([1, 0, 0, 1]);

      const edited = { definition: dot({ drag: 3 }), position: [16, 0, 0] };
      await show(edited);
      await colorAt(48, 32).toEqual(RED);
      expect(await page.run(({ seen }) => seen.ref.current.emitters[0].settings.drag)).toBe(3);
      await show(edited, { suspends: true });
      await colorAt(48, 32).toEqual(BLACK);
      await show({ ...edited, paused: true });
      await colorAt(48, 32).toEqual(RED);
      expect(await state()).toEqual([first[0], 1, 2]);
      await poll(({ framesDrawn }) => framesDrawn()).toBe(0);
    });

    it('draws on demand until an effect finishes, and again when its ref restarts it', async () => {
      await show({ key: 'short', definition: dot({ lifetime: 0.2 }) });
      await poll(({ seen }) => seen.finished).toBe(1);
      await poll(({ framesDrawn }) => framesDrawn()).toBe(0);
      await page.run(({ seen }) => seen.ref.current.restart());
      await poll(({ seen }) => seen.finished).toBe(2);
    });

    it('clears up after one-shots, and after itself', async () => {
      await show(undefined);
      await poll(({ seen }) => [seen.ref.current, seen.world.effects.length]).toEqual([null, 0]);
      expect(await page.run(({ seen }) => seen.shoot({ position: [0, 5, 0] }).transform[13])).toBe(5);
      await poll(({ seen }) => seen.world.effects.length).toBe(0);
      await page.run(({ seen, render }) => {
        seen.shoot().pause();
        render(undefined);
      });
      await poll(({ seen }) => seen.world.effects.length).toBe(0);
      expect(page.problems).toEqual([]);
    });
  });
}
