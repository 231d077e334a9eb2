import { type ControlProps, titleOf } from './forms.js';

/** Each is an outline in a box of 36 by 24, and what the mode does. */
const MODES: Readonly<Record<string, readonly [outline: string, tip: string]>> = {
  billboard: ['M11 5h14v14H11zM18 9a3 3 0 1 0 .01 0', 'Always faces the camera.'],
  stretched: ['M4 20 27 4.5a3 3 0 0 1 3.5 5z', 'Drawn out along its movement, for sparks and rain.'],
  flat: ['M11 9h21l-7 8H4z', 'Lies level, for ripples and shockwaves.'],
  upright: ['M13 6l10-2v14l-10 2zM18 1v22', 'Stands up, and turns to the camera about Y alone.'],
  oriented: ['M8 10l13-7 7 11-14 7z', 'A two-sided quad at its own orientation.'],
  mesh: ['M18 3l8 4v10l-8 4-8-4V7zM10 7l8 4 8-4M18 11v10', 'A solid, or a mesh from a glTF file.'],
  ribbon: ['M3 18C12 -2 20 20 33 4v7C20 25 13 5 3 18z', 'One strip through all the particles.'],
  none: ['M18 5a7 7 0 1 0 .01 0M13 17 23 7', 'Nothing, but for its trails.'],
};

export function ModePicker({ field, label, value, onChange }: ControlProps) {
  return (
    <div class="tiles modes">
      {field.choices?.map((mode) => (
        <button
          key={mode}
          type="button"
          aria-label={`${label}: ${titleOf(mode)}`}
          aria-pressed={mode === value}
          data-tip={MODES[mode]?.[1]}
          onClick={() => onChange(mode)}
        >
          <svg viewBox="0 0 36 24" aria-hidden="true">
            <path d={MODES[mode]?.[0]} />
          </svg>
          {titleOf(mode)}
        </button>
      ))}
    </div>
  );
}
