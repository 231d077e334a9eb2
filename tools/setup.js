// Installs the locked dependencies when they are missing or out of date, so that every script works on a fresh clone.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** @type {(file: string) => Record<string, { version?: string, optional?: boolean }>} */
const packagesOf = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {});
const installed = packagesOf('node_modules/.package-lock.json');
const missing = Object.entries(packagesOf('package-lock.json')).some(
  ([path, locked]) => path !== '' && !locked.optional && installed[path]?.version !== locked.version,
);

if (missing) execSync('npm ci --ignore-scripts --include=dev', { stdio: ['ignore', 2, 2] });
