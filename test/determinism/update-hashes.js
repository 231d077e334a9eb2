// `npm run hashes`: records what this build gives in Node. Run it after a change that is meant to alter the results.
import { writeFileSync } from 'node:fs';
import { ParticleWorld } from 'motes';
import * as colliders from 'motes/colliders';
import { replay } from './scenes.js';

const results = await replay((options) => new ParticleWorld(options), colliders);
writeFileSync(new URL('hashes.json', import.meta.url), `${JSON.stringify(results, null, 2)}\n`);
