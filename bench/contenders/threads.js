import { createThreadedWorld } from 'motes/threads';
import * as motes from './motes.js';

export async function create(scene) {
  return motes.create(scene, await createThreadedWorld({ threads: 2, maxBytes: 2 ** 31 }));
}
