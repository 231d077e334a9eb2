import { DrawList, STREAMS, Viewpoint } from 'motes/render';

/** A camera at `position` that looks along −Z, and sees the box within `reach` of it in x and y, and 1,000 ahead. */
export function boxCamera(position = [0, 0, 500], reach = 50) {
  const [x, y, z] = position;
  const viewpoint = new Viewpoint();
  Object.assign(viewpoint.position, position);
  const sides = [
    [1, 0, 0, reach - x],
    [-1, 0, 0, reach + x],
    [0, 1, 0, reach - y],
    [0, -1, 0, reach + y],
    [0, 0, -1, z],
    [0, 0, 1, 1000 - z],
  ];
  viewpoint.planes.set(sides.flat());
  return viewpoint;
}

/** A renderer that copies out whatever it is told to draw. `draw` returns the draws that have anything. */
export function recorder(world, options) {
  let draws;
  const list = new DrawList(
    world,
    (look, arrays) => ({
      update({ count }) {
        const copies = look.streams.map((name) => [name, [...arrays[name].subarray(0, count * STREAMS[name].width)]]);
        if (count > 0) draws.push({ count, buffer: arrays[look.streams[0]].buffer, ...Object.fromEntries(copies) });
      },
      dispose() {},
    }),
    options,
  );
  const draw = (viewpoint) => {
    draws = [];
    list.refresh(viewpoint);
    return draws;
  };
  return { list, draw, count: (viewpoint) => draw(viewpoint).reduce((sum, { count }) => sum + count, 0) };
}

export function play(world, seconds, afterEach) {
  for (let frame = 0; frame < Math.round(60 * seconds); frame++) {
    world.update(1 / 60);
    afterEach?.();
  }
}

/** Each living particle's values, by id. */
export function byId({ particles, count }, names = ['positionX', 'positionY', 'positionZ', 'age', 'size']) {
  const rows = Array.from({ length: count }, (_, i) => [particles.id[i], ...names.map((name) => particles[name][i])]);
  return rows.sort((a, b) => a[0] - b[0]);
}
