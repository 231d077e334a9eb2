import { join } from 'node:path';
import { inject } from 'vitest';
import { command } from '../package/support.js';

/** A path in one of the projects of install.js. */
export const inProject = (name, ...path) => join(inject('projects'), name, ...path);

/** What a module prints, when Node runs it in a project. */
export const runIn = (name, source) => command(inProject(name), process.execPath, '--input-type=module', '-e', source);
