import usual from '../vitest.config.js';

export default {
  ...usual,
  test: { ...usual.test, include: ['test/soak/*.soak.js'], execArgv: ['--expose-gc'], testTimeout: 900_000 },
};
