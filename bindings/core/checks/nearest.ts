/** A sentence that offers the likeliest intended name or, when none is close, lists them. */
export function suggest(typed: string, names: readonly string[]): string {
  const lower = typed.trim().toLowerCase().slice(0, 64);
  let nearest: string | undefined;
  let fewest = Math.max(1, lower.length / 2.5) + 0.01;
  for (const name of names) {
    const edits = editDistance(lower, name.toLowerCase().slice(0, 64));
    if (edits < fewest) [nearest, fewest] = [name, edits];
  }
  if (nearest !== undefined) return `Did you mean "${nearest}"?`;
  return names.length > 0 ? `Expected one of: ${names.join(', ')}.` : 'Expected none.';
}

/** Insertions, deletions, changes and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(row[j - 1] + 1, rows[i - 1][j] + 1, rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}
