import { coins, missile } from 'motes/presets';
import { expect, it } from 'vitest';
import { describeInBrowser, makePng } from '../browser/support.js';
import { eventually, useSharedEditor } from './support.js';

const FADE = [
  [0, 2],
  [1, 0.5],
];
const STREAM = { name: 'a', rate: 10, lifetime: 2, size: 0.3, spread: 30, speed: 1 };
const settings = (effect) => effect.emitters[0].settings;

describeInBrowser('editing in the page', () => {
  const load = useSharedEditor({ files: { 'dot.png': makePng(2, 2, () => [255, 255, 255, 255]) } });

  it('plays the value from before a bad entry, not the digits that it starts with', async () => {
    const { user } = await load({ emitters: [STREAM] });
    for (const [label, text] of [
      ['Size', '0,8'],
      ['Rate', '1,000'],
      ['Spread', '200'],
      ['Acceleration y', '-9,8'],
    ]) {
      await user.type(label, text);
      await user.sees('The last good effect keeps playing');
      expect(await user.playing(settings)).toMatchObject({ ...STREAM, acceleration: [0, 0, 0] });
      await user.click('Undo');
    }
    // Nor does a second try at a field that is already wrong.
    await user.type('Spread', 'wide');
    await user.type('Spread', '1,5');
    expect((await user.playing(settings)).spread).toBe(30);
  });

  it('shows a number as it is typed, and Escape leaves no trace of it', async () => {
    const { user, saved } = await load({ emitters: [STREAM] });
    await user.type('Speed', 4);
    await user.click('Undo');
    await user.type('Rate', '25', undefined, null);
    expect((await user.playing(settings)).rate).toBe(25);
    await user.page.keyboard.press('Escape');
    await user.type('Drag', '1.5', undefined, 'Escape');
    expect([await user.box('Rate').inputValue(), await user.box('Drag').inputValue()]).toEqual(['10', '0']);
    await user.click('Redo');
    expect((await saved()).emitters).toEqual([{ ...STREAM, speed: 4 }]);
  });

  it("refuses a bad entry in a curve's or a gradient's key, and marks it", async () => {
    const modules = [{ type: 'sizeOverLife', curve: FADE }, { type: 'colorOverLife' }];
    const { user, saved } = await load({ emitters: [{ ...STREAM, modules }] });
    for (const [label, text] of [
      ['Curve key value', '0,8'],
      ['Curve key position', '1,5'],
      ['Gradient key position', '1,0'],
      ['Gradient key color', 'teal-ish'],
    ]) {
      await user.type(label, text);
      expect(await user.box(label).getAttribute('aria-invalid')).toBe('true');
      expect(await user.notices()).toEqual([expect.stringContaining(`“${text}” is not a`)]);
      expect((await saved()).emitters[0].modules).toEqual(modules);
      await user.page.keyboard.press('Escape');
      expect(await user.notices()).toEqual([]);
    }
  });

  it('marks JSON that the inspector cannot follow, and goes to the error', async () => {
    const { user } = await load({ emitters: [STREAM] });
    await user.tab('JSON');
    await user.box('Effect JSON').fill(`{ "emitters": [{${'\n'.repeat(200)}"modules": null }] }`);
    await user.page.locator('.cm-scroller').evaluate((scroller) => scroller.scrollTo(0, 0));
    await user.tab('Inspector');
    await user.click('Show the error');
    const mark = user.page.locator('.cm-lintRange-error');
    expect(await mark.textContent()).toBe('null');
    await eventually(async () => (await mark.boundingBox()).y).toBeLessThan(640);
  });

  it('marks a closed card that holds an error', async () => {
    const { user } = await load({ emitters: [{ ...STREAM, Prewarm: -1 }] });
    const marked = await user.page
      .locator('.card:has(> header .error)')
      .evaluateAll((all) => all.map((card) => card.ariaLabel));
    expect(marked).toEqual(['More settings']);
  });

  it('switches a sub-emitter on when it gets a target, and says when it loses one', async () => {
    const { user, saved } = await load({ emitters: [STREAM] });
    await user.addModule('Sub emitter');
    await user.click('Add emitter');
    await user.click('a');
    await user.choose('Emitter', 'emitter');
    expect((await saved()).emitters[0].modules).toEqual([{ type: 'subEmitter', emitter: 'emitter' }]);

    await user.menu('More for emitter', 'Remove');
    expect(await user.notices()).toEqual([expect.stringContaining('The link to “emitter” is switched off')]);
    await user.click('Undo');
    expect(await user.notices()).toEqual([]);
    expect(await user.page.locator('.subject').textContent()).toBe('emitter');
    await user.click('Undo');
    expect(await user.page.locator('.subject').textContent()).toBe('a');
  });

  it('gives a ground in two dimensions the side that is up on a screen', async () => {
    const { user, saved } = await load({ dimensions: 2, emitters: [{ modules: [{ type: 'collision' }] }] });
    await user.click('Set Ground');
    expect((await saved()).emitters[0].modules).toEqual([{ type: 'collision', ground: 0, groundNormal: [0, -1] }]);
  });

  it('keeps the clock with the frame, and Space for playing after a click', async () => {
    const { user } = await load({ emitters: [{ name: 'a', bursts: [{ count: 5 }], lifetime: 4 }] });
    const time = (effect) => effect.time;
    const clock = async () => Number.parseFloat(await user.page.getByRole('timer').textContent());
    await user.scrub(3);
    await user.type('Lifetime', 2);
    expect([await user.playing(time), await clock()]).toEqual([2, 2]);

    await load({ emitters: [{ ...STREAM, duration: 0.25, lifetime: 0.25 }] });
    await user.click('Add to Bursts');
    await user.page.keyboard.press('Space');
    await eventually(() => user.playing(time)).toBeGreaterThan(0.6);
    await user.page.keyboard.press('Space');
    const paused = await user.playing(time);
    await user.click('Step one frame');
    expect(await user.playing(time)).toBeCloseTo(paused + 1 / 60, 9);
    expect(await clock()).toBeCloseTo(paused + 1 / 60, 1);
    expect((await user.playing(settings)).bursts).toHaveLength(1);
  });

  it('opens, plays and saves presets that have parameters', async () => {
    for (const { name: _, ...preset } of [coins, missile]) {
      const { user, saved } = await load(preset);
      expect(await user.page.locator('.parameter > header > span').allTextContents()).toEqual(
        Object.keys(preset.params),
      );
      expect(await user.playing((effect) => effect.world.particleCount)).toBeGreaterThan(0);
      expect([await saved(), await user.notices()]).toEqual([{ name: expect.any(String), ...preset }, []]);
    }
  });

  it('says what a link leaves out', async () => {
    const { user } = await load({ emitters: [{ ...STREAM, render: { texture: ['dot.png', 'builtin:dot'] } }] });
    await user.click('Link');
    const said = await user.page.getByRole('dialog').textContent();
    await user.page.keyboard.press('Escape');
    expect(said).toContain('It does not hold the texture “dot.png”,');
    expect(said).not.toContain('whole effect');
  });
});
