// Fields, and checks on them, that several modules have in common.
import { expected, type MotesError } from '../checks/errors.js';
import { bindable, boolean, choice, gradient, number, value, vector } from '../checks/fields.js';

export const LENGTH = { unit: 'units', min: 0, slider: [0, 10] } as const;
export const SPEED = { unit: 'units/s', min: 0, slider: [0, 50] } as const;
export const ACCELERATION = { unit: 'units/s²', slider: [-50, 50] } as const;
export const ANGLE = { unit: 'degrees', slider: [-180, 180] } as const;
export const SPIN = { unit: 'degrees/s', slider: [-720, 720] } as const;
export const FACTOR = { unit: '×', min: 0, slider: [0, 4] } as const;
export const SHARE = { unit: 'share', min: 0, max: 1 } as const;

export const radii = {
  radius: bindable(number(1, 'The outer radius.', LENGTH)),
  innerRadius: bindable(
    number(0, 'Nothing is born nearer the centre than this. Set it to the radius for the rim only.', LENGTH),
  ),
};

export const arc = bindable(
  number(360, 'How much of the full turn is used, starting from +X.', {
    unit: 'degrees',
    min: 0,
    max: 360,
  }),
);

export function checkRadii(fields: { radius: number; innerRadius: number }, path: string): MotesError | undefined {
  if (fields.innerRadius <= fields.radius) return undefined;
  return expected(`no more than the radius, which is ${fields.radius}`, fields.innerRadius, `${path}.innerRadius`);
}

export const position = bindable(vector([0, 0, 0], "The centre, in the effect's frame.", { unit: 'units' }));

export const axis = bindable(
  vector([0, 1, 0], "The axis, in the effect's frame. In two dimensions it is always +Z.", {
    unit: 'direction',
    nonZero: true,
  }),
);

export const turn = {
  axis,
  angle: bindable(value(0, "Anticlockwise, seen from the axis's tip. A curve runs over the loop.", ANGLE)),
  evenlySpaced: boolean(false, "A burst takes equal steps from the angle's min, and stops one step short of its max."),
};

/** In the order of the kernels' `Falloff`. */
export const FALLOFFS = ['none', 'inverse', 'inverseSquare'] as const;

export const falloff = {
  falloff: choice(
    'none',
    FALLOFFS,
    'How it weakens beyond coreRadius: not at all, by distance, or by its square as gravity does.',
  ),
  coreRadius: bindable(number(1, 'With a falloff, it has its full strength within this distance.', LENGTH)),
};

export const speedRange = {
  minSpeed: number(0, 'At this speed or below, t is 0.', SPEED),
  maxSpeed: number(10, 'At this speed or above, t is 1.', SPEED),
};

type SpeedRange = { minSpeed: number; maxSpeed: number };

export function checkSpeedRange({ minSpeed, maxSpeed }: SpeedRange, path: string): MotesError | undefined {
  return minSpeed < maxSpeed
    ? undefined
    : expected(`less than maxSpeed, which is ${maxSpeed}`, minSpeed, `${path}.minSpeed`);
}

export function packSpeedRange({ minSpeed, maxSpeed }: SpeedRange) {
  return { minSpeed, perSpeed: Math.min(1 / (maxSpeed - minSpeed), 1e18) };
}

export const period = number(
  0,
  'Above 0, it repeats this often by the clock, each particle at its own phase, instead of following age.',
  {
    unit: 's',
    min: 0,
    slider: [0, 10],
  },
);

export const tint = {
  gradient: gradient(
    [
      [0, '#ffffff'],
      [1, '#ffffff'],
    ],
    'Multiplies the starting colour, alpha included. White changes nothing.',
  ),
  alpha: value(1, "Multiplies the opacity, with keys apart from the gradient's.", SHARE),
};
