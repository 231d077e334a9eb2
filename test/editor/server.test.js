import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { parseEffect } from 'motes';
import { fire } from 'motes/presets';
import { describe, expect, it } from 'vitest';
import { CLI, folderWith, PLUGIN_FILES, ROOT, rifle, startEditor, TYPED_PLUGIN } from './support.js';

const OLD = '{ "emitters": [] }';
const NEW = '{ "emitters": [{}] }';

/** Unlike `fetch`, it sends the path and the headers exactly as given. */
function call({ url }, path, { body, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const onResponse = async (response) =>
      resolve({ status: response.statusCode, text: Buffer.concat(await response.toArray()).toString() });
    request(url, { path, agent: false, ...options }, onResponse)
      .on('error', reject)
      .end(body);
  });
}

const sessionOf = async (editor) => JSON.parse((await call(editor, '/api/session')).text);

function put(editor, path, contents, headers = { origin: new URL(editor.url).origin }) {
  return call(editor, path, { method: 'PUT', headers, body: JSON.stringify(contents) });
}

describe('motes edit', () => {
  it('prints a loopback address, and answers only its own page', async () => {
    const editor = await startEditor(['a.json'], { 'a.json': OLD });
    expect(editor.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    const { port, origin } = new URL(editor.url);
    const { version } = (await sessionOf(editor)).effect;
    const foreign = [
      { origin: 'http://other.example' },
      { origin: 'null' },
      { origin: 'http://127.0.0.1:1' },
      { host: `other.example:${port}`, origin: `http://other.example:${port}` },
      { host: `other.example:${port}` },
      { origin, 'sec-fetch-site': 'cross-site' },
      { 'sec-fetch-site': 'same-site' },
    ];
    for (const headers of foreign) {
      for (const path of ['/', '/editor.js', '/api/session'])
        expect((await call(editor, path, { headers })).status).toBe(403);
      expect((await put(editor, '/api/effect', { text: NEW, version }, headers)).status).toBe(403);
    }
    expect((await put(editor, '/api/effect', { text: NEW, version }, {})).status).toBe(403);
    expect(editor.read('a.json')).toBe(OLD);
    expect((await call(editor, '/', { headers: { host: `localhost:${port}` } })).status).toBe(200);
  });

  it('writes only the files that it was started for', async () => {
    const editor = await startEditor(['a.json'], { 'a.json': OLD });
    for (const path of ['/api/offsets', '/b.json', '/a.json', '/api/effect/../b.json', '/editor.js'])
      expect((await put(editor, path, { text: NEW, version: null })).status).toBe(405);
    for (const body of [null, [], { text: 1, version: null }, { text: NEW }])
      expect((await put(editor, '/api/effect', body)).status).toBe(400);
    // As from a page that an earlier editor on this port has left open.
    const { version } = (await sessionOf(editor)).effect;
    const stale = await put(editor, '/api/effect', { text: NEW, version, path: editor.path('b.json') });
    expect(stale).toEqual({ status: 410, text: expect.stringContaining('now editing another file') });
    expect([readdirSync(editor.folder), editor.read('a.json')]).toEqual([['a.json'], OLD]);
  });

  it('replaces the file whole, and takes only one of two saves from the same version', async () => {
    const editor = await startEditor(['a.json'], { 'a.json': OLD });
    const { path, version } = (await sessionOf(editor)).effect;
    const { ino } = statSync(editor.path('a.json'));
    const texts = [NEW, `${NEW} `];
    const replies = await Promise.all(texts.map((text) => put(editor, '/api/effect', { path, text, version })));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(editor.read('a.json')).toBe(texts[replies.findIndex(({ status }) => status === 200)]);
    // Another file has taken the name, so no reader ever saw half of one.
    expect(statSync(editor.path('a.json')).ino).not.toBe(ino);
  });

  it('serves plugins with their imports, the model with its parts, and nearby images, but no other file', async () => {
    const files = {
      ...PLUGIN_FILES,
      ...rifle(),
      'fx/a.json': OLD,
      'fx/art/a b.png': 'png',
      'fx/notes.txt': 'x',
      'other.png': 'x',
      'lib/other.mjs': 'x',
    };
    const editor = await startEditor(['fx/a.json', '--plugin', 'plugins/wind.mjs', '--model', 'rifle.gltf'], files);
    symlinkSync(editor.path('other.png'), editor.path('fx/link.png'));
    const { plugins, model } = await sessionOf(editor);
    const beside = (name) => model.url.replace('rifle.gltf', name);
    for (const path of [plugins[0], beside('lib/push.mjs'), model.url, beside('rifle.bin'), '/art/a%20b.png'])
      expect([path, (await call(editor, path)).status]).toEqual([path, 200]);
    for (const path of [
      beside('lib/other.mjs'),
      beside('other.png'),
      '/notes.txt',
      '/../other.png',
      '/%2e%2e%2fother.png',
      '/link.png',
      '/../cli.js',
      '/%',
      '/%00.png',
    ])
      expect([path, (await call(editor, path)).status]).toEqual([path, 404]);
  });

  it('starts a preset under a name that no file has, and reads UTF-16', async () => {
    const preset = await startEditor(['fire'], { 'fire.json': OLD });
    const { effect } = await sessionOf(preset);
    expect([effect.name, effect.version, parseEffect(effect.text)]).toEqual(['fire-2.json', null, fire]);
    const wide = await startEditor(['a.json'], { 'a.json': Buffer.from(`\uFEFF${OLD}`, 'utf16le') });
    expect((await sessionOf(wide)).effect.text).toBe(OLD);
  });

  it('shares its plugins in TypeScript with the other commands', () => {
    const effect = { emitters: [{ rate: 10, modules: [{ type: 'weather.gust', force: 'x' }] }] };
    const { folder, path } = folderWith({ ...TYPED_PLUGIN, 'a.json': effect, 'node_modules/none': '' });
    symlinkSync(ROOT, path('node_modules/motes'), 'junction');
    const args = [CLI, 'check', 'a.json', '--plugin', 'gust.ts', '--json'];
    const { stdout } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
    expect(JSON.parse(stdout).faults.map((fault) => fault.path)).toEqual(['emitters[0].modules[0].force']);
  });

  it('refuses a bad command line with one clear message', async () => {
    const { folder } = folderWith({ 'folder.json/a': '' });
    const { port } = new URL((await startEditor([])).url);
    const cases = [
      [['fier'], 1, /no file or preset is named "fier"/],
      [['folder.json'], 1, /folder\.json: it is a folder/],
      [['--plugin', 'none.js'], 1, /cannot read none\.js/],
      [['--model', 'a.fbx'], 2, /--model: expected a \.glb or \.gltf/],
      [['--port', '70000'], 2, /--port: expected a whole number/],
      [['--port', port], 2, /--port: port \d+ is in use/],
    ];
    for (const [args, code, message] of cases) {
      const { status, stderr } = spawnSync(process.execPath, [CLI, 'edit', '--no-open', ...args], {
        cwd: folder,
        encoding: 'utf8',
        timeout: 60_000,
      });
      expect([status, stderr]).toEqual([code, expect.stringMatching(message)]);
    }
  });

  it("carries its libraries' licences, and none of them is in the library's bundles", () => {
    const notices = (folder) => readFileSync(join(ROOT, folder, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
    for (const name of ['preact', 'three', '@codemirror/view', 'lucide-preact', '@fontsource-variable/inter']) {
      const heading = new RegExp(`^${name} \\d`, 'm');
      expect(notices('dist/editor')).toMatch(heading);
      expect(notices('dist')).not.toMatch(heading);
    }
  });
});
