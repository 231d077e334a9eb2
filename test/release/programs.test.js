import { checkEffect } from 'motes';
import { describe, expect, it } from 'vitest';
import { commandsOf } from '../../tools/release/commands.js';
import { defaultsOf } from '../../tools/release/defaults.js';
import { effectWith, fieldDefaultsOf } from '../../tools/release/fields.js';
import { exportsOf } from '../../tools/release/names.js';
import { asJson, build, lost, pinned, RELEASES } from './support.js';

describe.each(RELEASES)('a program written for %s', (release) => {
  it('finds every entry point and export', async () => {
    expect(lost(pinned(release, 'exports'), await exportsOf(build))).toEqual([]);
  });

  it('finds every command and flag', () => {
    expect(lost(pinned(release, 'commands'), commandsOf(build))).toEqual([]);
  });

  it('gets the same presets', async () => {
    const presets = await build.load('./presets');
    for (const [name, preset] of Object.entries(pinned(release, 'presets')))
      expect(presets[name], name).toEqual(preset);
  });

  it('finds every field, with the same default', async () => {
    const now = asJson(await fieldDefaultsOf(build));
    for (const [path, value] of Object.entries(pinned(release, 'field-defaults')))
      expect(now[path], path).toEqual(value);
  });

  it('may give each field what it could before', () => {
    const refusals = Object.entries(pinned(release, 'field-values')).flatMap(([path, values]) =>
      values.flatMap((value) => checkEffect(effectWith(path, value)).errors.map(({ message }) => message)),
    );
    expect(refusals).toEqual([]);
  });

  it('gets the same from each option that it leaves out', async () => {
    expect(asJson(await defaultsOf(build))).toMatchObject(pinned(release, 'defaults'));
  });
});

it('tells what was lost from what was added', () => {
  expect(lost({ a: ['x', 'y'], b: [] }, { a: ['x', 'z'], c: [] })).toEqual(['a: y', 'b']);
});
