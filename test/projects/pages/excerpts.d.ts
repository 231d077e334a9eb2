// The names that the manual's excerpts take from the programs around them.
declare const world: import('motes').ParticleWorld;
declare const ParticleWorld: typeof import('motes').ParticleWorld;
declare const parseAttachments: typeof import('motes').parseAttachments;
declare const Colliders: typeof import('motes/colliders').Colliders;
declare const muzzleFlash: import('motes').EffectDefinition;
declare const tracers: import('motes').EffectDefinition;
declare const rain: import('motes').EffectDefinition;
declare const flash: import('motes').EffectDefinition;
declare const explosion: import('motes').EffectDefinition;
declare const tiles: number[];
declare const columns: number;
declare const tileSize: number;
declare function paint(): void;
declare const leaf: import('three').Texture;
