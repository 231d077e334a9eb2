import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { filesUnder } from '../../tools/files.js';

it('each script of the library has a map with its sources inside', () => {
  const scripts = filesUnder('dist').filter((file) => file.endsWith('.js') && !file.startsWith('dist/editor/'));
  expect(scripts).toContain('dist/threads-worker.js');
  for (const script of scripts) {
    const { sources, sourcesContent } = JSON.parse(readFileSync(`${script}.map`, 'utf8'));
    expect(sourcesContent, script).toHaveLength(sources.length);
  }
});

it.each(['new ParticleWorld({ maxStep: -1 })', 'new Colliders(null)'])(
  'the stack of %s leads to the line that threw',
  (call) => {
    const program = `
    import { ParticleWorld } from 'motes';
    import { Colliders } from 'motes/colliders';
    try { ${call}; } catch (error) { console.log(error.stack); }`;
    const flags = ['--enable-source-maps', '--input-type=module', '--eval', program];
    const stack = execFileSync(process.execPath, flags, { encoding: 'utf8' });
    const frames = [...stack.matchAll(/(bindings[\\/].*\.ts):(\d+):\d+/g)];
    const lines = frames.map(([, file, line]) => readFileSync(file, 'utf8').split('\n')[line - 1]);
    expect(stack).not.toMatch(/dist[\\/]/);
    expect(lines[0]).toContain('new MotesError(');
    expect(lines).toContainEqual(expect.stringContaining('throw '));
  },
);
