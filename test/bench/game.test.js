import { ParticleWorld } from 'motes';
import { expect, test } from 'vitest';
import { failedChecks } from '../../bench/game/checks.js';
import { GAME_SCENES, torch } from '../../bench/game/scenes.js';
import { Stage } from '../../bench/game/stage.js';
import { findBuild } from '../../bench/support/builds.js';

function settled(setUp) {
  const stage = new Stage(new ParticleWorld());
  setUp(stage);
  stage.play(2.5);
  return stage;
}

test('a game scene passes its checks, but not with half of its effects, or standing still', () => {
  const { few } = GAME_SCENES;
  const stage = settled(few.setUp);
  expect(failedChecks(stage, few)).toEqual([]);
  const half = settled((other) => other.place(torch, 50));
  expect(failedChecks(half, few)).toEqual([expect.stringContaining('about 3320 drawn')]);
  for (const effect of stage.world.effects) effect.pause();
  expect(failedChecks(stage, few)).toEqual(['buffers that change']);
});

test('the battle holds what its rates and lifetimes promise, and its sparks hit the level', async () => {
  const stage = new Stage(new ParticleWorld());
  await GAME_SCENES.battle.setUp(stage);
  stage.play(6);
  const hit = new Set();
  for (const { emitters } of stage.world.effects)
    emitters.at(-1).on('collision', ({ count, collider }) => {
      for (const id of collider.subarray(0, count)) hit.add(id);
    });
  for (let frame = 0; frame < 30; frame++) stage.frame();
  expect(failedChecks(stage, GAME_SCENES.battle)).toEqual([]);
  expect(hit.size).toBeGreaterThan(50);
});

test('an option that the build lacks is left out, and a bad value is not', () => {
  const stage = new Stage(new ParticleWorld());
  expect(stage.place(torch, 2, { fromALaterRelease: true })).toHaveLength(2);
  expect(() => stage.place(torch, 2, { autoDispose: 'no' })).toThrow(/autoDispose/);
});

test('--against takes a built checkout, and refuses what is neither that nor a commit', () => {
  expect(findBuild(process.cwd())).toBe(process.cwd());
  expect(() => findBuild('no-such-commit')).toThrow(/neither a commit nor a checkout/);
});
