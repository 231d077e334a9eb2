/** @param {string[]} heads @param {(string | undefined)[][]} rows */
export function table(heads, rows) {
  return [heads, heads.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.join(' | ').replaceAll('\n', ' ')} |`)
    .join('\n');
}

/** @param {string} source - Where its words come from. @param {(string | undefined)[]} blocks */
export function page(source, blocks) {
  const notice = `<!-- Written by \`npm run docs\` from ${source}. Edit those, not this page. -->`;
  return `${[notice, ...blocks].filter(Boolean).join('\n\n')}\n`;
}
