import type { Fields, MotesError } from '../../index.js';
import { errors, warnings } from '../model/document.js';
import { isWithin, type Path, pathText } from '../model/json.js';

/** The faults of an object that belong to none of its rows. */
export function LooseFaults({ fields, path }: { fields: Fields; path: Path }) {
  const at = pathText(path);
  const isLoose = (fault: MotesError) =>
    isWithin(fault.path, at) && !Object.keys(fields).some((name) => isWithin(fault.path, pathText([...path, name])));
  return <Faults errors={errors.value.filter(isLoose)} warnings={warnings.value.filter(isLoose)} />;
}

export function Faults({ errors, warnings = [] }: { errors: readonly MotesError[]; warnings?: readonly MotesError[] }) {
  return [...errors, ...warnings].map((fault) => (
    <p key={fault.message} class={`fault ${errors.includes(fault) ? 'error' : 'warning'}`}>
      {fault.code === 'unknown-key'
        ? `${fault.path.split('.').at(-1)}: ${fault.reason}`
        : fault.reason.replace(/^./, (letter) => letter.toUpperCase())}
    </p>
  ));
}
