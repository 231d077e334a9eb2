import type { ComponentChildren } from 'preact';
import { titleOf } from './forms.js';

interface TilesProps {
  /** Each starts with `builtin:`. */
  readonly names: readonly string[];
  readonly current: unknown;
  picture(name: string): ComponentChildren;
  onChoose(name: string): void;
}

export const builtInTitle = (name: string) => titleOf(name.replace('builtin:', ''));

/** Built-in sprites or solids, to choose one by its picture. */
export function BuiltInTiles({ names, current, picture, onChoose }: TilesProps) {
  return (
    <div class="tiles" style={{ '--columns': names.length > 8 ? 5 : 4 }}>
      {names.map((name) => (
        <button key={name} type="button" aria-pressed={name === current} onClick={() => onChoose(name)}>
          {picture(name)}
          {builtInTitle(name)}
        </button>
      ))}
    </div>
  );
}
