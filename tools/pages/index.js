// Writes the manual's generated pages: `npm run docs`.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { commandsPage } from './commands.js';
import { errorsPage } from './errors.js';
import { modulesPage } from './modules.js';
import { settingsPage } from './settings.js';
import { snapshotFormatPage } from './snapshot-format.js';

export const PAGES = {
  'docs/settings.md': settingsPage,
  'docs/modules.md': modulesPage,
  'docs/commands.md': commandsPage,
  'docs/errors.md': errorsPage,
  'docs/snapshot-format.md': snapshotFormatPage,
};

if (process.argv[1] === fileURLToPath(import.meta.url))
  for (const [file, write] of Object.entries(PAGES)) writeFileSync(file, write());
