// Scenery as plain data, for any engine to build. A part is a unit box, cylinder or rock, sized, turned and placed.

const part =
  (shape) =>
  (color, size, position, rotation = [0, 0, 0]) => ({ shape, color, size, position, rotation });

/** Each takes a colour, a size, a position, and radians about X, Y and Z, of which Y is applied last and Z first. */
export const [box, cylinder, rock] = ['box', 'cylinder', 'rock'].map(part);

/** Makes a part give out its colour, whatever the light. */
export const glowing = (part) => ({ ...part, glows: true });

/** `make(x, z, angle, index)` at even steps round a circle. */
export function around(count, radius, make) {
  return Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    return make(radius * Math.sin(angle), radius * Math.cos(angle), angle, i);
  });
}

/** The parts that can share a draw, in lists. */
export function alike(parts) {
  return Map.groupBy(parts, ({ shape, color, glows }) => `${shape} ${color} ${glows}`).values();
}

/** Worn paving, to repeat every 8 m. */
export function paintPaving() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 512, height: 512 });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  context.fillStyle = '#4a4a4e';
  context.fillRect(0, 0, 512, 512);
  for (let i = 0; i < 64; i++) {
    context.fillStyle = `hsl(225 4% ${40 + 3 * Math.sin(i * i)}%)`;
    context.fillRect(64 * (i % 8), 64 * (i >> 3), 63, 63);
  }
  for (let i = 0; i < 6000; i++) {
    context.fillStyle = i % 2 ? '#ffffff08' : '#00000010';
    context.fillRect(((i * i * 0.618) % 520) - 8, ((i * i * i * 0.414) % 520) - 8, 1 + (i % 7), 1 + (i % 5));
  }
  return canvas;
}

/** Strengths are as three.js counts them. */
export const SKIES = {
  dusk: { haze: '#232b40', above: '#8ea4dc', below: '#40342c', ambient: 1.3, sunlight: '#ffdcb8', sunshine: 1.7 },
  day: { haze: '#bcd8f0', above: '#dfeaff', below: '#a09078', ambient: 2.6, sunlight: '#fff2e0', sunshine: 4 },
};
export const TOWARDS_SUN = [-0.6, 0.62, 0.5];
