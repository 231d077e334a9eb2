// The rain's scenery: a tile map, painted in code so that the example needs no image files.
import { Container, FillGradient, Graphics } from 'pixi.js';

const MAP = [
  '........................................',
  '........................................',
  '........................................',
  '........................................',
  '........................................',
  '........................................',
  '........................................',
  '..................ggggg.................',
  '...................eee..................',
  '........rr....................rr........',
  '......rrrrrr.................rrrr.......',
  '....rrrrrrrrrr..............rrrrrr......',
  '.....bbbbbbbb................bbbb.......',
  '.....bwbbbbwb...........pppp.bwwb.......',
  '.....bbbbbbbbpppp............bbbb.......',
  '.....bwbddbwb................bbbb...gggg',
  'ggg..bbbddbbb................bbdb..geeee',
  'eeegggggggggggggg..........ggggggggeeeee',
  'eeeeeeeeeeeeeeeeegppppppppgeeeeeeeeeeeee',
  'eeeeeeeeeeeeeeeeee........eeeeeeeeeeeeee',
  'eeeeeeeeeeeeeeeeeeggggggggeeeeeeeeeeeeee',
  'eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee',
];

/** Each kind of tile: its colour, then patches of `[x, y, width, height, colour]`. */
const KINDS = {
  p: ['#4d3a29', [0, 0, 32, 4, '#6e543a'], [30, 4, 2, 28, '#35281d'], [0, 17, 30, 2, '#35281d']],
  e: ['#26201f', [6, 8, 6, 4, '#312927'], [20, 22, 8, 4, '#1e1919']],
  g: ['#26201f', [0, 0, 32, 8, '#2f5a3c'], [4, 8, 6, 4, '#2f5a3c'], [18, 8, 8, 3, '#2f5a3c']],
  r: ['#5c2c2e', [0, 0, 32, 3, '#7d4141'], [0, 16, 32, 2, '#451f24'], [14, 3, 2, 13, '#451f24']],
  b: [
    '#3b3f4e',
    [0, 14, 32, 2, '#2e313e'],
    [0, 30, 32, 2, '#2e313e'],
    [8, 0, 2, 14, '#2e313e'],
    [24, 16, 2, 14, '#2e313e'],
  ],
  w: ['#2e2620', [3, 3, 26, 26, '#ffc266'], [15, 3, 2, 26, '#2e2620'], [3, 15, 26, 2, '#2e2620']],
  d: ['#41301f', [0, 0, 2, 32, '#2e2217'], [16, 0, 2, 32, '#2e2217']],
};

export const columns = MAP[0].length;
export const tileSize = 32;
export const width = columns * tileSize;
export const height = MAP.length * tileSize;
/** 0 is empty, and 1 is a plank. */
export const tiles = Uint8Array.from(MAP.join(''), (letter) => Object.keys(KINDS).indexOf(letter) + 1);

/** Fills the window with the sky, and gives the container of the map. Call `paint` after changing a tile. */
export function buildVillage(app) {
  const colorStops = ['#0b0f1a', '#26334a'].map((color, offset) => ({ color, offset }));
  const sky = new Graphics().rect(0, 0, width, height).fill(new FillGradient({ type: 'linear', colorStops }));
  sky.ellipse(250, 700, 520, 290).ellipse(1050, 720, 600, 340).fill('#182132');
  const map = new Graphics();
  const village = app.stage.addChild(new Container({ children: [sky, map], eventMode: 'static' }));

  const cover = () => {
    village.scale = Math.max(app.screen.width / width, app.screen.height / height);
    village.position.set(
      (app.screen.width - width * village.scale.x) / 2,
      app.screen.height - height * village.scale.y,
    );
  };
  const paint = () => {
    map.clear();
    for (const [i, tile] of tiles.entries()) {
      if (tile === 0) continue;
      const [base, ...patches] = Object.values(KINDS)[tile - 1];
      for (const [x, y, across, down, color] of [[0, 0, tileSize, tileSize, base], ...patches])
        map.rect((i % columns) * tileSize + x, Math.floor(i / columns) * tileSize + y, across, down).fill(color);
    }
  };
  app.renderer.on('resize', cover);
  cover();
  paint();
  return { village, paint };
}
