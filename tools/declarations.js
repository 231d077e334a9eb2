// Writes dist/types/: the declarations that the entry points reach, and no others.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';
import ts from 'typescript';

const FOLDER = 'dist/types';

/** @param {Record<string, { types?: string }>} entryPoints The `exports` of package.json. */
export function writeDeclarations(entryPoints) {
  const flags = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', FOLDER];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: ['ignore', 2, 2] });

  const reached = new Set(Object.values(entryPoints).flatMap(({ types }) => (types ? join(types) : [])));
  const texts = new Map();
  for (const file of reached) {
    // Vue's `ref` maps a type over its public members, and the result must still pass for the class.
    const text = readFileSync(file, 'utf8').replace(/^ *#private;\n/gm, '');
    texts.set(file, text);
    for (const { fileName } of ts.preProcessFile(text).importedFiles)
      if (fileName.startsWith('.')) reached.add(join(dirname(file), fileName.replace(/\.js$/, '.d.ts')));
  }
  rmSync(FOLDER, { recursive: true });
  for (const [file, text] of texts) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}
