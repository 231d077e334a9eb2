import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { EDITOR_URL, editorProfile } from '../../tools/release/editor.js';
import { describeInBrowser, launchChromium } from '../browser/support.js';
import { User } from '../editor/support.js';
import { build, pinned, RELEASES } from './support.js';

describeInBrowser('the editor', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function open({ link = '', tabStorage = {}, profileStorage }) {
    const context = await editorProfile(build, browser, { storageState: profileStorage });
    onTestFinished(() => context.close());
    await context.addInitScript((items) => Object.assign(sessionStorage, items), tabStorage);
    const user = new User(await context.newPage());
    await user.page.goto(EDITOR_URL + link);
    return user;
  }

  describe.each(RELEASES)('given what %s stored', (release) => {
    const stored = pinned(release, 'editor');

    it('opens a link', async () => {
      const user = await open({ link: stored.link });
      expect((await user.download('Download')).text).toBe(stored.text);
    });

    it.each(['tabStorage', 'profileStorage'])('brings back a draft from %s, with its history', async (place) => {
      const user = await open({ [place]: stored[place] });
      expect(await user.download('Download')).toEqual({ name: stored.name, text: stored.text });
      await user.click('Undo');
      expect((await user.download('Download')).text).toBe(stored.savedText);
    });
  });
});
