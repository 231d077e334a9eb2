// Replays the scenes in JavaScriptCore's own shell, which lacks the text codecs that browsers have.
import { replay } from './scenes.js';

// The scenes' text is all ASCII.
globalThis.TextEncoder ??= class {
  encode = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
};
globalThis.TextDecoder ??= class {
  decode = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
};

const { ParticleWorld } = await import('../../dist/index.js');
const colliders = await import('../../dist/colliders.js');
print(JSON.stringify(await replay((options) => new ParticleWorld(options), colliders)));
