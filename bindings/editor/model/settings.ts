// Changing one setting, together with whatever else it needs in order to work.
import { isObject } from '../../core/checks/json.js';
import { type LooseEffect, replaceEffect, shown } from './document.js';
import { getIn, isSame, type JsonObject, type Path, pathText, setIn } from './json.js';
import { nameOf } from './names.js';

/** `undefined` removes the value, which puts a setting back to its default. */
export function editSetting(path: Path, value: unknown): void {
  const effect = shown.value;
  if (isSame(getIn(effect, path), value)) return;
  const owner = path.slice(0, -1);
  const holder = getIn(effect, owner);
  const others = value === undefined ? {} : neededWith(path, isObject(holder) ? holder : {}, effect);
  const next = Object.entries(others).reduce(
    (result, [key, its]) => setIn(result, [...owner, key], its),
    setIn(effect, path, value),
  );
  replaceEffect(next as LooseEffect, pathText(path));
}

/** Such as `render.mesh`, or `trail.width` for a module's. */
export function settingName(path: Path, holder: unknown): string {
  const owner = path.at(-3) === 'modules' ? getIn(holder, ['type']) : path.at(-2);
  return `${typeof owner === 'string' ? owner : ''}.${path.at(-1)}`;
}

function neededWith(path: Path, holder: JsonObject, effect: LooseEffect): JsonObject {
  const isNew = holder[path.at(-1) as string] === undefined;
  switch (settingName(path, holder)) {
    case 'subEmitter.emitter':
      // A link with nowhere to lead was switched off for that reason.
      return effect.emitters.map(nameOf).includes(holder.emitter as string) ? {} : { enabled: undefined };
    case 'collision.ground':
      return isNew && effect.dimensions === 2 ? { groundNormal: holder.groundNormal ?? [0, -1] } : {};
    case 'render.mesh':
      return { mode: 'mesh' };
    default:
      return {};
  }
}
