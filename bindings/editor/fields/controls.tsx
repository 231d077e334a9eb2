// The control for each form that a value can take.
import type { ComponentChildren } from 'preact';
import { Switch } from '../ui/buttons.js';
import { TextInput } from '../ui/text-input.js';
import { ColorControl, ColorPairControl } from './color.js';
import { CurveEditor } from './curve.js';
import { type ControlProps, type Form, type FormId, titleOf } from './forms.js';
import { GradientEditor } from './gradient.js';
import { NumberControl, RangeControl, VectorControl } from './number.js';
import { JsonControl, Select } from './plain.js';

/** Each is given only values that its form has matched. The other forms have a row for each part. */
const CONTROLS: Partial<Record<FormId, (props: ControlProps<never>) => ComponentChildren>> = {
  constant: NumberControl,
  range: RangeControl,
  curve: CurveEditor,
  color: ColorControl,
  colors: ColorPairControl,
  gradient: GradientEditor,
  randomGradient: ({ value, onChange, ...rest }: ControlProps<{ gradient: never }>) => (
    <GradientEditor {...rest} value={value.gradient} onChange={(gradient) => onChange({ gradient })} />
  ),
  vector: VectorControl,
  axes: (props) => <VectorControl {...props} missing={props.field.default} hasZ />,
  boolean: ({ label, value, onChange }) => <Switch label={label} on={value} onChange={onChange} />,
  choice: ({ field, ...rest }: ControlProps<string>) => <Select {...rest} choices={field.choices ?? []} />,
  string: ({ label, value, onChange }) => <TextInput label={label} value={value} onCommit={onChange} />,
  word: ({ value }) => <span class="word">{titleOf(value)}</span>,
};

export function Control({ form, ...props }: ControlProps & { form: Form | undefined }) {
  const Chosen = (form && CONTROLS[form.id]) ?? JsonControl;
  return <Chosen {...(props as ControlProps<never>)} />;
}
