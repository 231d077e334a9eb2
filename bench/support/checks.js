// A fast result means nothing unless the contender really did the scene's work.

export function survey(simulation) {
  const sums = { count: 0, height: 0, width: 0, size: 0, sizeSquared: 0, green: 0, greenSquared: 0 };
  let lowest = Number.POSITIVE_INFINITY;
  simulation.forEach((x, y, size, green) => {
    sums.count++;
    sums.height += y;
    sums.width += Math.abs(x);
    sums.size += size;
    sums.sizeSquared += size * size;
    sums.green += green;
    sums.greenSquared += green * green;
    lowest = Math.min(lowest, y);
  });
  const mean = (name) => sums[name] / sums.count;
  const deviation = (name) => Math.sqrt(Math.max(0, mean(`${name}Squared`) - mean(name) ** 2));
  return {
    count: sums.count,
    lowest,
    height: mean('height'),
    width: mean('width'),
    sizes: deviation('size'),
    greens: deviation('green'),
  };
}

/** Takes one more frame. */
export function failedChecks(simulation, scene, { bounces = true } = {}) {
  const before = survey(simulation);
  const bufferBefore = simulation.buffer?.().slice(0, 400);
  simulation.frame();
  const after = survey(simulation);
  const checks = {
    'the right number alive': Math.abs(after.count / scene.count - 1) < 0.05,
    'spread out': after.width > 0.3,
  };
  if (scene.name === 'galaxy')
    checks['a wide, thin disc'] = after.width > 300 && after.lowest < -60 && after.lowest >= -70;
  if (scene.name === 'ballistic') checks.falling = after.height < before.height;
  if (scene.flows) {
    checks.moving = after.height !== before.height;
    checks.arcing = after.height > 1.5 && after.height < 5;
    checks['above the ground'] = !bounces || after.lowest > -0.5;
    checks['sizes that vary'] = after.sizes > 0.05;
    checks['colours that vary'] = after.greens > 0.05;
    checks['a filled buffer'] = bufferBefore?.some((value, i) => value !== simulation.buffer()[i]) ?? true;
  }
  return Object.keys(checks).filter((name) => !checks[name]);
}
