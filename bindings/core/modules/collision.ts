import { boolean, either, number, optional, vector } from '../checks/fields.js';
import { log2OfShare } from '../math/portable.js';
import { optionalColumn } from '../memory/columns.js';
import { Collision, Column } from '../memory/generated/layout.js';
import { packed } from '../memory/struct.js';
import { builtIn } from './descriptor.js';
import { unit } from './parameters.js';
import { FACTOR, SHARE } from './shared-fields.js';

export const collision = builtIn({
  type: 'collision',
  stage: 'collision',
  description:
    "Particles bounce off, slide along or die on a ground plane, and on whatever the world's collision providers find.",
  fields: {
    ground: optional(
      either(
        number(0, 'A plane in world space: its height y, or any point on it.', { unit: 'units', slider: [-10, 10] }),
        vector([0, 0, 0], ''),
      ),
    ),
    groundNormal: vector([0, 1, 0], 'Points out of the ground. On a y-down screen, use [0, -1].', {
      unit: 'direction',
      nonZero: true,
    }),
    providers: boolean(false, "Also hit the world's colliders, and ask its collision providers."),
    layerMask: number(0xffffffff, 'A bit for each layer of colliders to hit. Providers are given it too.', {
      unit: 'bits',
      min: -0x80000000,
      max: 0xffffffff,
      integer: true,
    }),
    radiusScale: number(0.5, "A particle's radius is its starting size times this. 0 makes it a point.", {
      ...FACTOR,
      slider: [0, 1],
    }),
    bounce: number(0.5, 'The share of the speed into the surface that comes back out.', SHARE),
    friction: number(
      0,
      'The share of the speed along the surface that is lost in a bounce, or in each 1/60 s of sliding.',
      SHARE,
    ),
    lifetimeLoss: number(0, 'The share of its whole life that each bounce costs a particle.', SHARE),
    kill: boolean(false, 'A particle dies where it hits.'),
    stick: boolean(false, 'A particle stays where it hits, and goes wherever that collider goes.'),
    spinFriction: either(
      number(
        0,
        'The share of its spin that a particle loses in each 1/60 s on a surface. true means `friction`.',
        SHARE,
      ),
      boolean(false, ''),
    ),
  },
  compile(settings, { local }) {
    const { ground, groundNormal, providers, friction, radiusScale, bounce, lifetimeLoss, kill, stick } = settings;
    const spinFriction = settings.spinFriction === true ? friction : Number(settings.spinFriction);
    const normal = unit(groundNormal);
    const [x, y, z] = typeof ground === 'object' ? ground : [0, ground ?? 0, 0];
    const seen = [Column.beforeMove, Column.approach, Column.radius, ...(local ? [Column.inWorld] : [])];
    return {
      columns: [...(providers ? seen : []), ...(stick ? [Column.stuck] : [])].map((column) => optionalColumn(column)),
      parameters: packed(Collision, {
        hasGround: ground !== undefined,
        asksProviders: providers,
        normal,
        level: normal[0] * x + normal[1] * y + normal[2] * z,
        grip: 1 - friction,
        slideExponent: 60 * log2OfShare(1 - friction),
        radiusScale,
        bounce,
        lifetimeLoss,
        kill,
        stick,
        layerMask: settings.layerMask,
        spinExponent: 60 * log2OfShare(1 - spinFriction),
      }),
    };
  },
});
