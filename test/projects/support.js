import { join } from 'node:path';
import { inject } from 'vitest';

/** A path in one of the projects of install.js. */
export const inProject = (name, ...path) => join(inject('projects'), name, ...path);
