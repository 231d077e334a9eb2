import { checkEffect, defineModule, field, ParticleWorld } from 'motes';
import { expect, test } from 'vitest';

test('a module is found by its name', () => {
  const modules = [{ type: 'sphere' }, { type: 'noise', name: 'gusts' }];
  const [emitter] = new ParticleWorld().add({ emitters: [{ modules }] }).emitters;
  emitter.setModule('gusts', { strength: 4 });
  expect(emitter.settings.modules[1]).toMatchObject({ name: 'gusts', strength: 4 });
  expect(() => emitter.setModule('gust', {})).toThrow(/no module is named "gust".*"gusts"/);
  expect(() => emitter.setModule(0, { name: 'gusts' })).toThrow(/modules\[1\].name/);
});

test("a plugin's own field called name is left to it", () => {
  const named = defineModule({ type: 'test.named', fields: { Name: field.number(1) } });
  const text = '{"emitters":[{"modules":[{"type":"test.named","name":"2"},{"type":"test.unknown","NAME":[]}]}]}';
  expect(checkEffect(text, { modules: [named] }).effect.emitters[0].modules).toEqual([
    { type: 'test.named', Name: 2 },
    { type: 'test.unknown', NAME: [] },
  ]);
  const chosen = defineModule({ type: 'test.chosen', fields: { name: field.choice('a', ['a']) } });
  const twice = { emitters: [{ modules: [{ type: 'test.chosen' }, { type: 'test.chosen' }] }] };
  expect(checkEffect(twice, { modules: [chosen] }).errors).toEqual([]);
});

test('an edit leaves other emitters alone, but for the capacities of its children', () => {
  const parent = { rate: 10, modules: [{ type: 'subEmitter', emitter: 'child', on: 'birth', count: 5 }] };
  const effect = new ParticleWorld().add({ emitters: [parent, { name: 'child' }, { name: 'other', rate: 5 }] });
  const { settings } = effect.emitter('other');
  effect.emitters[0].set({ rate: 1000 });
  expect(effect.emitter('other').settings).toBe(settings);
  expect(effect.emitter('child').capacity).toBeGreaterThan(5000);
  expect(() => effect.emitters[0].set({ name: 'other' })).toThrow(/emitters\[2\].name/);
  expect(() => effect.emitter('child').set({ name: 'orphan' })).toThrow(/no emitter is named "child"/);
});

test('a family that edits have made plays as one that was written so', () => {
  const link = (emitter) => [{ type: 'subEmitter', emitter, on: 'birth', count: 2 }];
  const emitters = [{ name: 'grandchild' }, { name: 'child', modules: link('grandchild') }, { name: 'parent' }];
  const [edited, written] = [new ParticleWorld(), new ParticleWorld()];
  const parent = edited.add({ emitters }).emitter('parent');
  parent.set({ modules: link('child') });
  parent.set({ rate: 60 });
  written.add({ emitters: emitters.with(2, { name: 'parent', modules: link('child'), rate: 60 }) });
  for (const world of [edited, written]) world.update(0.2);
  expect(edited.effects[0].emitters.map(({ count }) => count)).toEqual([48, 24, 12]);
  expect(edited.hash()).toBe(written.hash());
});
