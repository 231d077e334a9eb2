// Plugins in TypeScript, for the commands and for the editor's page.
import { statSync } from 'node:fs';

/** Ends the URL of each file that the module hooks are to load. */
export const PLUGIN_MARK = '?motes-plugin';

export const isTypeScript = (path: string) => /\.m?ts$/i.test(path);

/** The file that an import means. TypeScript lets `./a.js`, and `./a`, stand for `./a.ts`. */
export function importedFile(path: string): string {
  const candidates = [path, path.replace(/\.(m?)js$/, '.$1ts'), `${path}.ts`, `${path}.js`];
  return candidates.find((each) => statSync(each, { throwIfNoEntry: false })?.isFile()) ?? path;
}
