// A setting's row, made from its field alone: label, tooltip, control, choice of form, and faults.
import {
  Blend,
  ChartSpline,
  ChevronDown,
  Circle,
  Infinity as Endless,
  Hash,
  Layers2,
  type LucideIcon,
  Move3d,
  MoveHorizontal,
  Plus,
  RotateCcw,
  Trash2,
} from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Field, Fields, MotesError } from '../../index.js';
import { edit, errors, shown, warnings } from '../model/document.js';
import { emitters, names } from '../model/emitters.js';
import { getIn, isWithin, type JsonObject, type Path, pathText } from '../model/json.js';
import { possibleChildren } from '../model/links.js';
import { editSetting } from '../model/settings.js';
import { Button, IconButton, Switch } from '../ui/buttons.js';
import { Menu, type MenuItem } from '../ui/popover.js';
import { TextInput } from '../ui/text-input.js';
import { ColorControl, ColorPairControl } from './color.js';
import { CurveEditor } from './curve.js';
import { blankItem, type ControlProps, type Form, type FormId, formOf, formsOf, titleOf } from './forms.js';
import { GradientEditor } from './gradient.js';
import { NumberControl, RangeControl, VectorControl } from './number.js';
import { JsonControl, Select } from './plain.js';
import { TexturePicker } from './texture.js';

/** Longer lists are edited as JSON. */
const MOST_LIST_ROWS = 32;

const FORM_ICONS: Partial<Record<FormId, LucideIcon>> = {
  constant: Hash,
  range: MoveHorizontal,
  curve: ChartSpline,
  curves: Layers2,
  color: Circle,
  colors: MoveHorizontal,
  randomGradient: Blend,
  vector: Move3d,
  word: Endless,
};

/** These take the row's whole width, below its label. */
const WIDE: readonly (FormId | undefined)[] = ['curve', 'curves', 'gradient', 'randomGradient'];

/** Each control is given only values that its form has matched. */
const CONTROLS: Record<FormId, (props: ControlProps<never>) => ComponentChildren> = {
  constant: NumberControl,
  range: RangeControl,
  curve: CurveEditor,
  curves: CurvePair,
  color: ColorControl,
  colors: ColorPairControl,
  gradient: GradientEditor,
  randomGradient: ({ value, onChange, ...rest }: ControlProps<{ gradient: never }>) => (
    <GradientEditor {...rest} value={value.gradient} onChange={(gradient) => onChange({ gradient })} />
  ),
  vector: VectorControl,
  list: JsonControl,
  boolean: ({ label, value, onChange }) => <Switch label={label} on={value} onChange={onChange} />,
  choice: ({ field, ...rest }: ControlProps<string>) => <Select {...rest} choices={field.choices ?? []} />,
  string: ({ label, value, onChange }) => <TextInput label={label} value={value} onCommit={onChange} />,
  word: ({ value }) => <span class="word">{titleOf(value)}</span>,
};

interface RowsProps {
  readonly fields: Fields;
  readonly path: Path;
  /** What the simulation made of settings that were left out. */
  readonly derived?: JsonObject;
}

export function Rows({ fields, path, derived }: RowsProps) {
  return Object.entries(fields).map(([name, field]) => (
    <Row key={name} field={field} path={[...path, name]} derived={derived?.[name]} />
  ));
}

function Row({ field, path, derived }: { field: Field; path: Path; derived: unknown }) {
  const name = String(path.at(-1));
  const label = titleOf(name);
  const written = getIn(shown.value, path);
  const value = written === undefined ? (field.default ?? derived) : written;
  const onChange = (next: unknown) => editSetting(path, next);
  const forms = formsOf(field);
  const form = formOf(forms, value);
  const props = { field: form?.field ?? field, label, value, onChange };
  const isTexture = name === 'texture' && path.at(-2) === 'render';
  const list =
    form?.id === 'list' && !isTexture && form.field.item?.kind !== 'number' ? (value as unknown[]) : undefined;
  const isRowed = list !== undefined && list.length <= MOST_LIST_ROWS;
  const isWide = WIDE.includes(form?.id);

  function control() {
    if (isTexture) return <TexturePicker {...props} />;
    if (isRowed)
      return (
        <Button
          icon={Plus}
          label="Add"
          aria-label={`Add to ${label}`}
          class="quiet"
          onClick={() => onChange([...list, blankItem(field.item as Field, list)])}
        />
      );
    if (name === 'emitter' && form?.id === 'string')
      return (
        <Select
          {...props}
          value={value as string}
          choices={possibleChildren(names.value[path[1] as number], emitters.value)}
          titleFor={(each) => each || 'Choose an emitter…'}
        />
      );
    if (value === undefined && forms[0])
      return (
        <Button
          label="Not set"
          aria-label={`Set ${label}`}
          class="unset"
          onClick={() => onChange(forms[0].from(undefined))}
        />
      );
    return <Control form={form} {...props} />;
  }

  const items: MenuItem[] = (forms.length > 1 && !isTexture ? forms : []).map((each) => ({
    label: each.title,
    icon: FORM_ICONS[each.id],
    checked: each === form,
    run: () => each !== form && onChange(each.from(value)),
  }));
  const reset = {
    label: 'Reset',
    icon: RotateCcw,
    disabled: written === undefined || field.required,
    run: () => onChange(undefined),
  };
  const isOwn = (fault: MotesError) =>
    isRowed && field.item?.fields ? fault.path === pathText(path) : isWithin(fault.path, pathText(path));
  const faults = errors.value.filter(isOwn);

  return (
    <>
      <fieldset
        class={`row ${isWide ? 'wide' : ''} ${written === undefined ? '' : 'changed'}`}
        aria-label={label}
        aria-description={field.description}
        aria-invalid={faults.length > 0}
        data-tip={tipFor(label, field)}
      >
        <span class="label">{label}</span>
        <div class="control">{control()}</div>
        {items.length > 0 ? (
          <Menu
            items={[...items, reset]}
            trigger={(attributes) => (
              <IconButton
                icon={(form && FORM_ICONS[form.id]) ?? ChevronDown}
                class="form"
                label={`${label} form`}
                tip=""
                {...attributes}
              />
            )}
          />
        ) : (
          <IconButton
            icon={RotateCcw}
            class="reset"
            label={`Reset ${label}`}
            tip="Back to the default"
            disabled={reset.disabled}
            onClick={reset.run}
          />
        )}
        <Faults errors={faults} />
      </fieldset>
      {isRowed &&
        list.map((_, index) => (
          <Item key={index} field={field.item as Field} label={`${label} ${index + 1}`} path={[...path, index]} />
        ))}
    </>
  );
}

function Control({ form, ...props }: ControlProps & { form: Form | undefined }) {
  const Chosen = form ? CONTROLS[form.id] : JsonControl;
  return <Chosen {...(props as ControlProps<never>)} />;
}

function CurvePair({ field, label, value, onChange }: ControlProps<JsonObject>) {
  return ['min', 'max'].map((side) => (
    <div key={side} class="side">
      <span class="label">{titleOf(side)}</span>
      <Control
        form={formOf(formsOf(field), value[side])}
        field={field}
        label={`${label} ${side}`}
        value={value[side]}
        onChange={(curve) => onChange({ ...value, [side]: curve })}
      />
    </div>
  ));
}

function Item({ field, label, path }: { field: Field; label: string; path: Path }) {
  const value = getIn(shown.value, path);
  return (
    <fieldset class="item" aria-label={label}>
      <div class="row">
        <span class="label">{label.replace(/s( \d+)$/, '$1')}</span>
        <div class="control">
          {!field.fields && (
            <Control
              form={formOf(formsOf(field), value)}
              field={field}
              label={label}
              value={value}
              onChange={(next) => edit(path, next)}
            />
          )}
        </div>
        <IconButton icon={Trash2} label={`Remove ${label}`} tip="Remove" onClick={() => edit(path, undefined)} />
      </div>
      {field.fields && <Rows fields={field.fields} path={path} />}
      {field.fields && <LooseFaults fields={field.fields} path={path} />}
    </fieldset>
  );
}

/** The faults of an object that belong to none of its rows. */
export function LooseFaults({ fields, path }: RowsProps) {
  const at = pathText(path);
  const isLoose = (fault: MotesError) =>
    isWithin(fault.path, at) && !Object.keys(fields).some((name) => isWithin(fault.path, `${at}.${name}`));
  return <Faults errors={errors.value.filter(isLoose)} warnings={warnings.value.filter(isLoose)} />;
}

function Faults({ errors, warnings = [] }: { errors: readonly MotesError[]; warnings?: readonly MotesError[] }) {
  return [...errors, ...warnings].map((fault) => (
    <p key={fault.message} class={`fault ${errors.includes(fault) ? 'error' : 'warning'}`}>
      {fault.code === 'unknown-key'
        ? `${fault.path.split('.').at(-1)}: ${fault.reason}`
        : fault.reason.replace(/^./, (letter) => letter.toUpperCase())}
    </p>
  ));
}

function tipFor(label: string, field: Field): string {
  const { unit, min, max } = field.forms?.[0] ?? field;
  const [low, high] = [min, max].map((bound) => (bound !== undefined && Math.abs(bound) < 1e6 ? bound : undefined));
  const bounds =
    low === undefined
      ? high !== undefined && `at most ${high}`
      : high === undefined
        ? `at least ${low}`
        : `${low} to ${high}`;
  const facts = [unit, bounds, typeof field.default === 'number' && `default ${field.default}`].filter(Boolean);
  return [label, field.description, facts.join(' · ')].filter(Boolean).join('\n');
}
