/** The name or, if that is taken, the name and a number. It joins those taken. */
export function unique(name: string, taken: Set<string>): string {
  let result = name;
  for (let copy = 2; taken.has(result); copy++) result = `${name} ${copy}`;
  taken.add(result);
  return result;
}
