// Sprites to start from. Each is white, so that the particle's colour tints it, and is saved in the effect as a data URL.

/** Opacity at a point, with x and y from -1 to 1 and r its distance from the centre. */
type Painter = (x: number, y: number, r: number) => number;

const SIZE = 64;

const edge = (distance: number) => (distance * SIZE) / 2;
const fade = (r: number) => Math.max(1 - r, 0);

const PAINTERS: Readonly<Record<string, Painter>> = {
  Glow: (_x, _y, r) => fade(r) ** 3 * 1.6,
  Dot: (_x, _y, r) => edge(0.95 - r),
  Ring: (_x, _y, r) => Math.exp(-(((r - 0.78) / 0.09) ** 2)),
  Square: (x, y) => edge(0.9 - Math.max(Math.abs(x), Math.abs(y))),
  Sparkle: (x, y, r) => fade(r) * (Math.exp(-Math.abs(x * y) * 60) + fade(r * 2) ** 2),
  Streak: (x, y) => fade(Math.abs(x)) ** 0.8 * Math.exp(-((y / 0.12) ** 2)),
  Star: (x, y, r) => {
    const angle = Math.abs(((Math.atan2(x, y) + Math.PI * 2) % (Math.PI * 0.4)) - Math.PI * 0.2);
    return edge(0.3 - r * Math.cos(angle - Math.PI * 0.4));
  },
  Smoke: (x, y, r) => {
    const lumps = Math.sin(x * 5 + Math.sin(y * 4 + 1) * 1.6) * Math.sin(y * 6 + Math.sin(x * 5 + 2) * 1.4);
    return fade(r * r) ** 2 * (0.7 + 0.2 * lumps + 0.08 * Math.sin(x * 13 + y * 9 + lumps * 3));
  },
};

let painted: [name: string, url: string][] | undefined;

export function sprites(): readonly [name: string, url: string][] {
  painted ??= Object.entries(PAINTERS).map(([name, painter]) => [name, paint(painter)]);
  return painted;
}

function paint(painter: Painter): string {
  const image = new ImageData(SIZE, SIZE);
  image.data.fill(255);
  for (let i = 0; i < SIZE * SIZE; i++) {
    const [x, y] = [i % SIZE, Math.floor(i / SIZE)].map((cell) => ((cell + 0.5) / SIZE) * 2 - 1);
    image.data[4 * i + 3] = 255 * painter(x, y, Math.sqrt(x * x + y * y));
  }
  const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE });
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0);
  return canvas.toDataURL('image/png');
}
