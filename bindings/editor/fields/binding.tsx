import { ChartSpline } from 'lucide-preact';
import { type Binding, defaultOf, placeIn } from '../model/bindings.js';
import { params, tried } from '../model/params.js';
import { IconButton } from '../ui/buttons.js';
import { clamp } from '../ui/gestures.js';
import { suits } from './binding-forms.js';
import { CurveEditor } from './curve.js';
import { type ControlProps, isCurve } from './forms.js';
import { Select } from './plain.js';

/** Which parameter a field follows. */
export function BindingControl({ field, label, value, onChange }: ControlProps<Binding>) {
  const choices = Object.keys(params.value).filter((name) => suits(field, params.value[name]));
  const { type, min = 0, max = 1 } = params.value[value.param] ?? {};
  const { curve, ...direct } = value;
  const unchanged = [min, max].map((end, t) => [t, clamp(end, field.min ?? -Infinity, field.max ?? Infinity)]);
  return (
    <span class="binding">
      <Select
        label={`${label} parameter`}
        choices={choices}
        value={value.param}
        titleFor={String}
        onChange={(param) => onChange(params.value[param].type === 'number' ? { ...value, param } : { param })}
      />
      {(type === 'number' || curve !== undefined) && (
        <IconButton
          icon={ChartSpline}
          label={`Map ${label} through a curve`}
          tip="Map the parameter through a curve"
          aria-pressed={curve !== undefined}
          onClick={() => onChange(curve === undefined ? { ...value, curve: unchanged } : direct)}
        />
      )}
    </span>
  );
}

/** The curve that a binding maps its number through, with a mark where the number is now. */
export function BindingCurve({ value, onChange, ...rest }: ControlProps<Binding>) {
  const { param: name, curve } = value;
  const param = params.value[name];
  if (!isCurve(curve)) return null;
  return (
    <div class="below">
      <CurveEditor
        {...rest}
        value={curve}
        mark={param && placeIn(param, tried.value[name] ?? defaultOf(param))}
        onChange={(next) => onChange({ ...value, curve: next })}
      />
    </div>
  );
}
