// The settings of the preview.
import type { Signal } from '@preact/signals';
import type { Field } from '../../index.js';
import { NumberControl } from '../fields/number.js';
import { Select } from '../fields/plain.js';
import { emitters, letCollide, names, selected } from '../model/emitters.js';
import { Button, Switch } from '../ui/buttons.js';
import { Line } from '../ui/line.js';
import { PATH_NAMES } from '../viewport/flight.js';
import { canFly, changeFlight, flight, plannedFlight } from '../viewport/flying.js';
import {
  BACKGROUNDS,
  background,
  bloomStrength,
  hasBloom,
  hasColliders,
  hasFloor,
  isFlat,
} from '../viewport/preview.js';

const STRENGTH: Field = { kind: 'number', default: 0.5, min: 0, max: 5, slider: [0, 2] };
const RADIUS: Field = { kind: 'number', default: 3, min: 0, max: 1e6, slider: [0, 20], unit: 'units' };
const LAP: Field = { kind: 'number', default: 3, min: 0.1, max: 1000, slider: [0.1, 10], unit: 's' };

const setting =
  <T,>(target: Signal<T>) =>
  (value: unknown) => {
    target.value = value as T;
  };

export function PreviewSettings() {
  const { path, radius, lap, turns } = plannedFlight.value;
  const meetsColliders = emitters.value[selected.value]?.modules?.some(
    ({ type, providers }) => type === 'collision' && providers,
  );
  const toggle = (label: string, tip: string, target: Signal<boolean>) => (
    <Line label={label} tip={tip}>
      <Switch label={label} on={target.value} onChange={setting(target)} />
    </Line>
  );
  const number = (label: string, tip: string, field: Field, value: number, onChange: (value: never) => void) => (
    <Line label={label} tip={tip}>
      <NumberControl
        isStrict
        field={field}
        label={label}
        value={value}
        onChange={onChange as (value: unknown) => void}
      />
    </Line>
  );

  return (
    <div class="form-panel">
      <Line label="Background" tip="Additive effects fade away on a light one.">
        <Select
          label="Background"
          choices={Object.keys(BACKGROUNDS)}
          value={background.value}
          onChange={setting(background)}
        />
      </Line>
      {toggle('Bloom', 'Whatever is brighter than white glows. Raise Intensity, under Shading.', hasBloom)}
      {hasBloom.value &&
        number(
          'Bloom strength',
          'As in three.js’s UnrealBloomPass.',
          STRENGTH,
          bloomStrength.value,
          setting(bloomStrength),
        )}
      {!isFlat.value && toggle('Lit floor', 'A solid floor at y = 0, for soft particles to fade into.', hasFloor)}
      {toggle('Test colliders', 'A ball, a block and a ramp, which you can drag.', hasColliders)}
      {hasColliders.value && selected.value >= 0 && !meetsColliders && (
        <Button
          label={`Let “${names.value[selected.value]}” hit them`}
          tip="Turns on Providers in its Collision module"
          onClick={() => letCollide(selected.value)}
        />
      )}
      {canFly.value && (
        <Line label="Fly" tip="Moves the effect round a path, so that trails and births by distance show.">
          <Switch label="Fly" on={flight.value !== undefined} onChange={(isOn) => changeFlight({ isOn })} />
        </Line>
      )}
      {flight.value && (
        <>
          <Line label="Path" tip="The shape of the path.">
            <Select
              label="Flight path"
              choices={PATH_NAMES}
              value={path}
              onChange={(next) => changeFlight({ path: next })}
            />
          </Line>
          {number('Path radius', 'How far it goes from the origin.', RADIUS, radius, (next) =>
            changeFlight({ radius: next }),
          )}
          {number('Lap', 'The time to go once round.', LAP, lap, (next) => changeFlight({ lap: next }))}
          <Line label="Face forward" tip={`Turns the effect so that its ${isFlat.value ? '+X' : '−Z'} leads.`}>
            <Switch label="Face forward" on={turns} onChange={(next) => changeFlight({ turns: next })} />
          </Line>
        </>
      )}
      <p class="hint">None of this is saved in the effect.</p>
    </div>
  );
}
