import { describe, expect, it } from 'vitest';
import { replayCheckpoint, replaySnapshot } from '../../tools/release/saved-state.js';
import { asJson, build, bytesOf, pinned, RELEASES } from './support.js';

/** Later steps may round differently. Their bits are held by the hashes in test/determinism/. */
const nearly = (value) =>
  JSON.parse(JSON.stringify(value), (_, part) => (typeof part === 'number' ? expect.closeTo(part, 4) : part));

describe.each(RELEASES)('what %s saved', (release) => {
  const expected = pinned(release, 'snapshot');
  const replay = async () => asJson(await replaySnapshot(build, bytesOf(release, 'world.snapshot')));

  it('restores to exactly the same effects and particles', async () => {
    expect((await replay()).restored).toEqual(expected.restored);
  });

  it('restores to the same hash', async () => {
    expect((await replay()).hash).toBe(expected.hash);
  });

  it('makes its pending move, and goes on as it would have', async () => {
    expect((await replay()).continued).toEqual(nearly(expected.continued));
  });

  it('resumes from a checkpoint', async () => {
    const resumed = await replayCheckpoint(build, bytesOf(release, 'run.checkpoint'));
    expect(resumed).toMatchObject(nearly(pinned(release, 'checkpoint')));
  });
});
