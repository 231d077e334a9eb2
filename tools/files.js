import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** Every file below a folder, in a stable order. */
export function filesUnder(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)]))
    .sort();
}
