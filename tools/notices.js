// Bundled code must carry its licence.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';

/** A block comment, or a run of line comments. */
const COMMENT = /^[ \t]*\/\*.*?\*\/|(?:^[ \t]*\/\/[^\n]*\n)+/gms;
const CLAIM = /(copyright|\(c\)|©).{0,40}\b(19|20)\d\d\b|\b(MIT|BSD|Apache|ISC|Mozilla Public)\b.{0,12}licen[cs]e/i;

/** These ship no licence file, and that of a package from the same source covers them. */
const COVERED_BY = new Map([
  // The compiler's also covers the library code in the kernels.
  ['@assemblyscript/loader', 'assemblyscript'],
  ['@loaders.gl/schema-utils', '@loaders.gl/obj'],
]);

/** Only the site's gallery bundles these. They ship no licence file, so their licence is given by name. */
const NAMED_ONLY = ['@react-three/fiber', 'ogl'];

/**
 * @param {string[]} files All that went into the bundles.
 * @param {string} destination
 */
export function writeNotices(files, destination) {
  const folders = new Set(files.flatMap((file) => folderOf(file) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const source = COVERED_BY.has(name) ? `node_modules/${COVERED_BY.get(name)}` : folder;
    const texts = readdirSync(source).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    if (texts.length === 0 && !NAMED_ONLY.includes(name))
      throw new Error(`${name} is bundled, but has no licence file.`);
    const claims = new Set(files.filter((file) => folderOf(file) === folder).flatMap(claimsIn));
    return [
      `${name} ${version} (${license})`,
      ...texts.map((file) => readFileSync(`${source}/${file}`, 'utf8')),
      ...(claims.size > 0 ? ['Notices in its source:', ...claims] : []),
    ].join('\n\n');
  });
  writeFileSync(`${destination}/THIRD-PARTY-NOTICES.txt`, notices.join(`\n${'-'.repeat(80)}\n`));
}

/** @param {string} file */
function folderOf(file) {
  return file.match(/^(.*node_modules\/(@[^/]+\/)?[^/]+)\//)?.[1];
}

/**
 * A package can hold other people's code, as three.js holds the meshopt decoder, whose notice is only a comment. When
 * the package's file is itself a bundle, such comments are left in its source map.
 *
 * @param {string} file
 */
function claimsIn(file) {
  if (!/\.([cm]?js|css)$/.test(file)) return [];
  const sources = [readFileSync(file, 'utf8')];
  if (existsSync(`${file}.map`))
    sources.push(...(JSON.parse(readFileSync(`${file}.map`, 'utf8')).sourcesContent ?? []));
  return sources.flatMap((text) => text?.match(COMMENT) ?? []).filter((comment) => CLAIM.test(comment));
}
