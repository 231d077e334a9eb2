import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtInModules, emitterFields, parseAttachments, parseEffect } from 'motes';
import { sparks } from 'motes/presets';
import { expect, it, onTestFinished } from 'vitest';
import { describeInBrowser, makePng, serve } from '../browser/support.js';
import { asset, guid, instance, legacyMaterial, prefab, reference, unityFile } from '../import/unity-files.js';
import { binaryRifle, eventually, folderWith, ROOT, rifle, startEditor, TYPED_PLUGIN, useBrowser } from './support.js';

const STREAM = { emitters: [{ name: 'a', rate: 10, lifetime: 9, size: 0.1 }] };
// Short lives: thousands of sprites on one spot, framed to fill the view, take a software renderer many seconds.
const BRIEF = { emitters: [{ rate: 10, lifetime: 0.01 }] };
const MARKUP = '<img src=x onerror="document.title=1">';

const rateIn = (user) => user.box('Rate').inputValue();

/** The built editor as any static host would serve it, from a folder. */
async function serveStatically() {
  const folder = join(ROOT, 'dist/editor');
  const server = await serve(
    Object.fromEntries(readdirSync(folder).map((name) => [`/tools/${name}`, readFileSync(join(folder, name))])),
  );
  onTestFinished(server.close);
  return `${server.url}tools/`;
}

/** Keeps every tab's writes to the database waiting, as a slow disk would. Returns the function that lets them go. */
async function stallDatabase(page) {
  await page.evaluate(async () => {
    const { target } = await new Promise((onsuccess) => Object.assign(indexedDB.open('keyval-store'), { onsuccess }));
    const store = target.result.transaction('keyval', 'readwrite').objectStore('keyval');
    globalThis.isStalled = true;
    await new Promise(function keepBusy(started) {
      store.get('').onsuccess = () => {
        started();
        if (globalThis.isStalled) keepBusy(started);
      };
    });
  });
  return () => page.evaluate('globalThis.isStalled = false');
}

describeInBrowser('files in the editor', () => {
  const open = useBrowser();

  it('marks a bad value, plays the last good effect, and keeps both through a reload', async () => {
    const editor = await startEditor(['a.json'], { 'a.json': STREAM });
    const user = await open(editor.url);
    const { page } = user;
    const aliveAfter = async (seconds, count) => {
      await user.scrub(seconds);
      await eventually(async () => (await user.table('Particles'))[0]?.[1]).toBe(count);
    };
    await user.type('Rate', 30);
    await user.type('Spread', 'wide');
    const row = page.getByRole('group', { name: 'Spread' });
    await row.getByText('Expected a number from 0 to 180').waitFor();
    await aliveAfter(2.01, '60');

    await page.reload();
    expect(await user.button('Undo').isEnabled()).toBe(true);
    await aliveAfter(1.01, '30');
    expect(await page.locator('.cm-lintRange-error').allTextContents()).toEqual(['"wide"']);
    await user.click('Save');
    await user.click('Cancel');
    expect(JSON.parse(editor.read('a.json'))).toEqual(STREAM);

    await user.box('Effect JSON').fill('{ "emitters": [{ "name": "a", "rate": 50 "lifetime": 9 }] }');
    await user.sees('comma expected');
    await aliveAfter(2.01, '60');
    await user.box('Effect JSON').fill('{ "emitters": [{ "name": "a", "rate": 50, "lifetime": 9 }] }');
    await aliveAfter(1.01, '50');
    await user.tab('Inspector');
    expect(await user.box('Rate').inputValue()).toBe('50');

    // A new tab has none of the first one's own storage.
    expect(await rateIn(await user.newTab())).toBe('50');
    expect(user.problems).toEqual([]);
  });

  it("keeps a closed tab's unsaved work when an older tab is reloaded, however slow the database is", async () => {
    const editor = await startEditor(['a.json'], { 'a.json': BRIEF });
    const older = await open(editor.url);
    const newer = await older.newTab();
    await newer.type('Rate', 555);
    await newer.page.reload();
    expect(await rateIn(newer)).toBe('555');
    const resume = await stallDatabase(older.page);
    await newer.type('Rate', 777);
    await newer.page.close();
    await resume();
    await older.page.reload();
    expect([await rateIn(older), await rateIn(await older.newTab())]).toEqual(['777', '777']);
  });

  it("keeps one tab's work when another reverts, and forgets what the last tab reverts", async () => {
    const editor = await startEditor(['a.json'], { 'a.json': BRIEF });
    const first = await open(editor.url);
    await first.type('Rate', 555);
    const second = await first.newTab();
    await second.click('Revert');
    await eventually(() => rateIn(second)).toBe('10');
    await first.page.close();
    await second.page.close();
    const third = await first.newTab();
    expect(await rateIn(third)).toBe('555');

    // It goes back to what is on disk now, not to what was there when the work began.
    editor.write('a.json', { emitters: [{ rate: 77, lifetime: 0.01 }] });
    await third.page.reload();
    await third.sees('has changed on disk since');
    editor.write('a.json', { emitters: [{ rate: 88, lifetime: 0.01 }] });
    await third.click('Save');
    await third.button('Overwrite').waitFor();
    await third.page.keyboard.press('Enter');
    await third.click('Revert');
    await eventually(() => rateIn(third)).toBe('88');
    expect([await third.page.title(), await third.notices()]).toEqual(['a.json – Motes', []]);
    await third.page.close();
    expect(await rateIn(await first.newTab())).toBe('88');
  });

  it("saves the offsets of a closed model, and never another model's in their place", async () => {
    const editor = await startEditor(['a.json', '--model', 'rifle.glb'], { 'a.json': BRIEF, ...binaryRifle() });
    const user = await open(editor.url);
    await user.type('Offset z', '-1');
    await user.type('Offset x', '0,5');
    await user.click('Close the model');
    await user.save();
    await user.sees('Saved rifle.attachments.json');
    const first = editor.read('rifle.attachments.json');
    expect(parseAttachments(first).attachments.muzzle).toEqual({ offset: [0, 0, -1] });

    await user.open('Load a model', folderWith(binaryRifle()).path('rifle.glb'));
    await user.type('Offset y', 3);
    const { text } = await user.download('Save');
    expect(parseAttachments(text).attachments.muzzle).toEqual({ offset: [0, 3, 0] });
    expect(editor.read('rifle.attachments.json')).toBe(first);
  });

  it('converts a Pixi config that the command names, and loads a plugin in TypeScript', async () => {
    const config = JSON.stringify({ frequency: 0.1, lifetime: { min: 1, max: 2 } });
    const editor = await startEditor(['puff.json', '--plugin', 'gust.ts'], { 'puff.json': config, ...TYPED_PLUGIN });
    const user = await open(editor.url);
    await user.sees('Imported puff.json from Pixi');
    await user.addModule('Gust');
    expect(await user.box('Force').inputValue()).toBe('7');
    await user.save();
    expect(parseEffect(editor.read('puff.motes.json')).dimensions).toBe(2);
    expect([editor.read('puff.json'), user.problems]).toEqual([config, []]);
  });

  it('keeps a value that was still being typed, and asks before leaving only while a draft is at risk', async () => {
    const editor = await startEditor(['a.json'], { 'a.json': BRIEF });
    const user = await open(editor.url);
    const { page } = user;
    const asks = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
    await user.box('Color').fill('#3080ff');
    await page.reload();
    expect(await user.box('Color').inputValue()).toBe('#3080ff');

    const resume = await stallDatabase(page);
    await user.type('Rate', 30);
    expect(await asks()).toBe(false);
    // Local storage is left with room for a small note, such as that the effect has no fault, but not for a draft.
    await page.evaluate(() => {
      localStorage.clear();
      localStorage.setItem('room', ' '.repeat(300));
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem(size, ' '.repeat(size));
        } catch {}
      }
      localStorage.removeItem('room');
    });
    await user.type('Rate', 40);
    expect(await asks()).toBe(true);
    await user.type('Spread', 'wide');
    await user.type('Spread', 5);
    expect(await asks()).toBe(true);
    await resume();
    await eventually(asks).toBe(false);
    expect(await rateIn(await user.newTab())).toBe('40');
  });

  it('keeps saved offsets when the model is opened again', async () => {
    const editor = await startEditor(['a.json', '--model', 'rifle.gltf'], { 'a.json': STREAM, ...rifle() });
    const user = await open(editor.url);
    const saved = () => parseAttachments(editor.read('rifle.attachments.json')).attachments.muzzle.offset;
    await user.type('Offset z', -1);
    await user.save();
    await user.sees('Saved rifle.attachments.json');
    await user.tab('Statistics');
    const [chooser] = await Promise.all([user.page.waitForEvent('filechooser'), user.click('Open')]);
    await chooser.setFiles([editor.path('rifle.gltf'), editor.path('rifle.bin')]);
    await user.type('Offset x', 2);
    await user.save();
    await eventually(saved).toEqual([2, 0, -1]);
  });

  it('shows a value of the wrong shape in any field, and lets it be reset', async () => {
    const wrongs = [
      null,
      true,
      'x',
      [[]],
      [null, 1],
      { toString: 1 },
      { param: 'p1', curve: [[]] },
      { min: {}, max: [] },
      { keys: [[0, 1]], interpolation: 7 },
    ];
    const filled = (fields, wrong) => Object.fromEntries(Object.keys(fields).map((name) => [name, wrong]));
    const emitters = wrongs.map((wrong) => ({
      ...filled(emitterFields, wrong),
      bursts: [wrong],
      render: filled(emitterFields.render.fields, wrong),
      modules: [{ type: wrong }, ...builtInModules.map(({ type, fields }) => ({ type, ...filled(fields, wrong) }))],
    }));
    const editor = await startEditor(['a.json'], { 'a.json': { emitters } });
    const user = await open(editor.url);
    await user.tab('Inspector');
    const drag = user.page.locator('.row[aria-label=Drag]');
    for (const index of wrongs.keys()) {
      await user.page.locator('.emitter-name').nth(index).click();
      await drag.locator('.fault.error').first().waitFor();
    }
    await user.menu('Drag form', 'Reset');
    expect(await drag.getAttribute('aria-invalid')).toBe('false');

    const declared = wrongs.flatMap((wrong) => [
      wrong,
      { type: wrong },
      { type: 'number', default: wrong, min: wrong },
    ]);
    const params = Object.fromEntries(declared.map((param, index) => [`p${index}`, param]));
    const bound = { name: 'bound', rate: { param: 'p17', curve: [[0, 1]] }, size: { param: 'p16' } };
    await user.drop('b.json', JSON.stringify({ params, emitters: [bound] }));
    await eventually(user.emitters).toEqual(['bound']);
    await user.tab('Inspector');
    await user.menu('Rate form', 'Constant');
    await user.click('Declare p17');
    expect(await user.page.locator('.parameter').count()).toBe(wrongs.length);
    expect(user.problems.filter((problem) => !problem.includes('404'))).toEqual([]);
  });

  it('asks before it saves over a file that changed on disk, and says when it cannot save', async () => {
    const editor = await startEditor(['a.json'], { 'a.json': STREAM });
    const user = await open(editor.url);
    const rateOnDisk = () => JSON.parse(editor.read('a.json')).emitters[0].rate;
    await user.type('Rate', 20);
    editor.write('a.json', { emitters: [{ rate: 77 }] });
    await user.page.reload();
    await user.click('Save');
    await user.click('Cancel');
    expect(rateOnDisk()).toBe(77);

    await user.click('Save');
    await user.click('Load from disk');
    await eventually(() => user.box('Rate').inputValue()).toBe('77');
    await user.click('Undo');
    editor.write('a.json', { emitters: [{ rate: 88 }] });
    await user.click('Save');
    await user.click('Overwrite');
    await eventually(rateOnDisk).toBe(20);
    await eventually(() => user.page.title()).toBe('a.json – Motes');

    await editor.stop();
    await user.type('Rate', 21);
    await user.click('Save');
    await user.sees('a.json was not saved');
    expect(JSON.parse((await user.download('Download')).text).emitters[0].rate).toBe(21);
  });

  it("saves comments and an unknown plugin's data untouched, and shows names as text", async () => {
    const quoted = JSON.stringify(MARKUP);
    const text =
      `{\r\n  // Mine\r\n  "name": ${quoted},\r\n  "emitters": [{ "name": ${quoted}, "Rate": 5, /* slow */ "modules": [
      { "type": "x.<b>y</b>", "id": 12345678901234567890, "Deep": { "n": "1.50", "note": ${quoted} } }\r\n  ] }]\r\n}\r\n`.replace(
        /\[\n/,
        '[\r\n',
      );
    const editor = await startEditor(['a.json', '--plugin', 'broken.js'], {
      'a.json': text,
      'broken.js': 'throw new Error("no wind today");',
    });
    const user = await open(editor.url);
    await user.sees('no wind today');
    await user.card('x.<b>y</b>').getByText('Unknown plugin').waitFor();
    expect(await user.emitters()).toEqual([MARKUP]);
    expect(await user.page.locator('img[src=x], b').count()).toBe(0);
    await user.type('Rate', 6);
    await user.save();
    expect(editor.read('a.json')).toBe(text.replace('"Rate": 5', '"Rate": 6'));
    expect(user.problems).toEqual([]);
  });

  it('works as a static page: presets, code, a link, and a model, with nothing fetched from elsewhere', async () => {
    const url = await serveStatically();
    const user = await open(url);
    const { page } = user;
    const requested = [];
    page.on('request', (request) => requested.push(request.url()));
    await user.click('Presets');
    await page.locator('.gallery img').first().waitFor();
    await user.click(sparks.name);
    const saved = await user.download('Download');
    expect([saved.name, parseEffect(saved.text)]).toEqual(['sparks.json', sparks]);

    const { path } = folderWith(rifle());
    await user.click('Code');
    await user.tab('Node');
    expect(await user.box('Code for Node').inputValue()).toContain("readFileSync('sparks.json'");
    await page.keyboard.press('Escape');

    await user.tab('Attachment');
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), user.click('Load a model')]);
    await chooser.setFiles([path('rifle.gltf'), path('rifle.bin')]);
    await user.choose('Node', 'stock');
    await user.type('Rotation y', 90);
    await user.click('Code');
    await user.tab('WebGL');
    await user.sees('leaves out the attachment');
    await user.tab('React Three Fiber');
    expect(await user.box('Code for React Three Fiber').inputValue()).toContain('"stock"');
    expect(await page.getByText('leaves out the attachment').count()).toBe(0);
    await page.reload();
    const offsets = await user.download('Download offsets');
    expect(offsets.name).toBe('rifle.attachments.json');
    expect(parseAttachments(offsets.text).attachments).toEqual({ muzzle: { node: 'stock', rotation: [0, 90, 0] } });

    await user.click('Link');
    const friend = await open(await user.box('Link').inputValue());
    expect((await friend.download('Download')).text).toBe(saved.text);
    await friend.page.goto(`${url}#effect=AAAA`);
    await friend.sees('The link is damaged');
    expect(requested.filter((each) => !/^(blob|data):/.test(each) && !each.startsWith(url))).toEqual([]);
    expect([...user.problems, ...friend.problems]).toEqual([]);
  });

  it('opens a Unity prefab with the prefab, material and image that it leads to', async () => {
    const user = await open(await serveStatically());
    const [inner, material, image] = ['a', 'b', 'c'].map(guid);
    const files = {
      'Blast.prefab': unityFile(instance(9, inner)),
      ...asset('Spark.prefab', inner, prefab({}, { m_Materials: [reference(2100000, material)] })),
      ...asset('Spark.mat', material, unityFile([21, 2100000, 'Material', legacyMaterial(200, image)])),
      ...asset(
        'spark.png',
        image,
        makePng(4, 4, () => [9, 9, 9, 9]),
      ),
    };
    const { path } = folderWith(files);
    const [chooser] = await Promise.all([user.page.waitForEvent('filechooser'), user.click('Open')]);
    await chooser.setFiles(Object.keys(files).map((name) => path(name)));
    await user.sees('Imported Blast.prefab from Unity');
    const { name, text } = await user.download('Download');
    expect(name).toBe('Blast.motes.json');
    expect(parseEffect(text).emitters[0].render).toEqual({
      blend: 'additive',
      texture: expect.stringMatching(/^data:image/),
    });
  });

  it('imports dropped Pixi and Roblox files with their warnings, and loses nothing to a bad one', async () => {
    const user = await open(await serveStatically());
    const effect = async () => parseEffect((await user.download('Download')).text);
    await user.drop('mine.json', JSON.stringify(STREAM));
    await eventually(user.emitters).toEqual(['a']);
    await user.drop('notes.json', '{ "shopping": [] }');
    await user.sees('not a format that Motes reads');
    expect(await effect()).toEqual(STREAM);

    await user.drop('puff.json', JSON.stringify({ frequency: 0.1, lifetime: { min: 1, max: 2 }, glitter: true }));
    await user.page
      .getByRole('status')
      .getByText(/^glitter/)
      .waitFor();
    await user.sees('drop its image together with the config');
    await user.sees('2D, y down');
    const { path } = folderWith({
      'puff.json': { frequency: 0.1, lifetime: { min: 1, max: 2 } },
      'puff.png': makePng(24, 24, () => [9, 9, 9, 9]),
    });
    const [chooser] = await Promise.all([user.page.waitForEvent('filechooser'), user.click('Open')]);
    await chooser.setFiles([path('puff.json'), path('puff.png')]);
    await eventually(() => user.box('Size').inputValue()).toBe('24');
    await user.drop('torch.rbxmx', readFileSync(join(ROOT, 'test/import/fixtures/torch.rbxmx'), 'utf8'));
    await user.sees('Imported torch.rbxmx from Roblox');
    await user.sees('A texture could not be loaded');
    expect((await effect()).dimensions).not.toBe(2);
    for (let step = 0; step < 3; step++) await user.click('Undo');
    expect([await effect(), await user.notices()]).toEqual([STREAM, []]);

    // Undo brings back a file's name with its text, even after a reload.
    await user.drop('other.json', JSON.stringify(BRIEF));
    await eventually(() => user.page.title()).toBe('other.json – Motes');
    await user.page.reload();
    await user.click('Undo');
    await eventually(() => user.page.title()).toBe('mine.json – Motes');
    expect(await user.download('Download')).toEqual({ name: 'mine.json', text: JSON.stringify(STREAM) });
    expect(user.problems.filter((problem) => !problem.includes('rbxassetid:'))).toEqual([]);
  });
});
