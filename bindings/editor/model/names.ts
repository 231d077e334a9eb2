// Names for emitters, parameters and attachments, each of which must differ from its fellows'.

/** An emitter with no name goes by its index. */
export function nameOf(emitter: { readonly name?: unknown }, index: number): string {
  return typeof emitter.name === 'string' ? emitter.name : String(index);
}

/** The name itself, or else with the first number that makes it new. */
export function freeName(wanted: string, taken: readonly string[]): string {
  const stem = wanted.replace(/ \d+$/, '');
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${stem} ${number}`;
  return name;
}

/** Why something cannot be renamed, if it cannot. */
export function nameFault(typed: string, old: string, taken: readonly string[]): string | undefined {
  const name = typed.trim();
  if (name === '') return 'It needs a name.';
  return name !== old && taken.includes(name) ? `The name “${name}” is taken.` : undefined;
}
