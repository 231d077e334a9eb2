// Plays the benchmark's battle with the presets' looks, in any 3D engine.
import { startBattle } from '../battle/scene.js';
import { BOXES, FIELD } from '../battle/script.js';
import { DRESSED_KINDS } from './battle-kinds.js';
import { showStats } from './frame.js';
import { around, box, cylinder, glowing, rock, SKIES } from './scenery.js';

const WALLS = ['#8d909a', '#737a88', '#9a8f80'];
const [ROOF, IRON, ARMOUR] = ['#6b707c', '#4a4c54', '#77805e'];

/** The script catches up with any gap, so a tab that was hidden would start thousands of effects at once. */
const LONGEST_FRAME = 0.1;

/** `render()` draws the scene, and returns how many draw calls that took. */
export function playBattle(world, stage, scenery, render) {
  const direct = startBattle(world, DRESSED_KINDS);
  const hills = around(44, 0.85 * FIELD, (x, z, angle, i) =>
    rock(ROOF, [40, 16 + 7 * (i % 4), 30], [x, 0, z], [0, 3 * angle, 0]),
  );
  scenery.setParts([...BOXES.flatMap(building), ...world.effects.flatMap(burning), ...hills]);
  scenery.setSky({ ...SKIES.dusk, haze: '#3a3850' }, FIELD);
  stage.lookFrom([14, 13, 36], [0, 3, 10]);

  let [spent, frames, drawCalls] = [0, 0, 0];
  showStats(world, () => {
    const each = spent / Math.max(frames, 1);
    [spent, frames] = [0, 0];
    return {
      effects: world.effects.length.toLocaleString('en'),
      'ms to submit the scene': each.toFixed(2),
      'draw calls': drawCalls,
    };
  });
  stage.play(
    (elapsed) => {
      const step = Math.min(elapsed, LONGEST_FRAME);
      direct(world.time + step);
      world.update(step);
    },
    () => {
      const start = performance.now();
      drawCalls = render();
      spent += performance.now() - start;
      frames++;
    },
  );
}

/** A box of the level, with a plinth, a roof, and lit windows if it is tall enough. */
function building({ position, size }, index) {
  const [[x, , z], [width, height, depth]] = [position, size];
  const parts = [
    box(WALLS[index % WALLS.length], size, position),
    box(ROOF, [width + 0.2, 0.3, depth + 0.2], [x, 0.15, z]),
    box(ROOF, [width + 0.16, 0.14, depth + 0.16], [x, height, z]),
  ];
  if (width > 2) parts.push(box(WALLS[0], [0.7, 0.4, 0.6], [x + width / 5, height + 0.2, z]));
  for (let y = 1.4; y < height - 0.5; y += 1.2) {
    parts.push(glowing(box('#d89050', [width + 0.04, 0.14, depth / 2], [x, y, z])));
    parts.push(glowing(box('#d89050', [width / 2, 0.14, depth + 0.04], [x, y, z])));
  }
  return parts;
}

/** What a standing fire burns on: a brazier, or a tank. */
function burning({ name, transform }) {
  const [x, , z] = transform.slice(12);
  if (name === DRESSED_KINDS.torch.name)
    return [cylinder(IRON, [0.12, 0.8, 0.12], [x, 0.4, z]), cylinder(IRON, [0.45, 0.2, 0.45], [x, 0.88, z])];
  if (name !== DRESSED_KINDS.wreck.name) return [];
  const turn = x * z;
  return [
    box(IRON, [2.1, 0.5, 2.9], [x, 0.25, z], [0, turn, 0]),
    box(ARMOUR, [1.6, 0.5, 3.1], [x, 0.55, z], [0, turn, 0]),
    cylinder(ARMOUR, [1.3, 0.45, 1.3], [x, 1, z]),
    cylinder(ARMOUR, [0.18, 2, 0.18], [x + 1.5 * Math.sin(z), 1.05, z + 1.5 * Math.cos(z)], [Math.PI / 2, z, 0]),
  ];
}
