/**
 * The flags of the program and of each command, as its help lists them. `--out …` takes a value.
 * @param {import('./build.js').Build} build
 * @returns {Record<string, string[]>}
 */
export function commandsOf(build) {
  const help = build.command('--help');
  const names = help.match(/^Commands:\n(.*?)\n\n/ms)?.[1].match(/(?<=^ {2})\w+/gm) ?? [];
  const commands = names.map((name) => [`motes ${name}`, flagsIn(build.command(name, '--help'))]);
  return { motes: flagsIn(help), ...Object.fromEntries(commands) };
}

/** @param {string} help */
function flagsIn(help) {
  return [...help.matchAll(/^ {2}(?:(-\w), | {4})(--[\w-]+)( \S)?/gm)].flatMap(([, short, long, value]) => [
    value ? `${long} …` : long,
    ...(short ? [`${short} is ${long}`] : []),
  ]);
}
