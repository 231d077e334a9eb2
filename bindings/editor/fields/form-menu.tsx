// The button at the end of a row: it changes the value's form, binds it to a parameter, or resets it.
import {
  Blend,
  ChartSpline,
  ChevronDown,
  Circle,
  Infinity as Endless,
  Hash,
  Layers2,
  Link2,
  List,
  type LucideIcon,
  Move3d,
  MoveHorizontal,
  Plus,
  RotateCcw,
} from 'lucide-preact';
import type { Field } from '../../index.js';
import { isBinding, mapBindings, valueOfBinding } from '../model/bindings.js';
import type { JsonObject, Path } from '../model/json.js';
import { addParam, params } from '../model/params.js';
import { editSetting } from '../model/settings.js';
import { IconButton } from '../ui/buttons.js';
import { Menu, type MenuItem } from '../ui/popover.js';
import { bindablePart, bindingTo, paramFor, suits } from './binding-forms.js';
import type { Form, FormId } from './forms.js';

const ICONS: Partial<Record<FormId, LucideIcon>> = {
  constant: Hash,
  range: MoveHorizontal,
  curve: ChartSpline,
  curves: Layers2,
  color: Circle,
  colors: MoveHorizontal,
  randomGradient: Blend,
  vector: Move3d,
  axes: Move3d,
  eachAxis: List,
  word: Endless,
};

interface FormMenuProps {
  readonly field: Field;
  readonly label: string;
  readonly path: Path;
  readonly value: unknown;
  readonly forms: readonly Form[];
  readonly form: Form | undefined;
  readonly canReset: boolean;
}

export function FormMenu(props: FormMenuProps) {
  const { label, path, value, forms, form, canReset } = props;
  const plain = mapBindings(value, (binding) => valueOfBinding(binding, params.value));
  const reset = () => editSetting(path, undefined);
  const bindings = bindingItems(props, plain);
  if (forms.length <= 1 && bindings.length === 0)
    return (
      <IconButton
        icon={RotateCcw}
        class="reset"
        label={`Reset ${label}`}
        tip="Back to the default"
        disabled={!canReset}
        onClick={reset}
      />
    );

  const changes = forms.map((each) => ({
    label: each.title,
    icon: ICONS[each.id],
    checked: each === form,
    run: () => each !== form && editSetting(path, each.matches(plain) && isBinding(value) ? plain : each.from(plain)),
  }));
  const icon = isBinding(value) ? Link2 : ((form && ICONS[form.id]) ?? ChevronDown);
  return (
    <Menu
      items={[
        ...changes,
        ...bindings,
        { label: 'Reset', icon: RotateCcw, disabled: !canReset, startsGroup: true, run: reset },
      ]}
      trigger={(attributes) => <IconButton icon={icon} class="form" label={`${label} form`} tip="" {...attributes} />}
    />
  );
}

function bindingItems({ field, label, path, value, form }: FormMenuProps, plain: unknown): MenuItem[] {
  const part = bindablePart(field);
  if (!part) return [];
  const declare = (name: string, now: unknown, place: (binding: JsonObject) => unknown) =>
    addParam(name.toLowerCase(), paramFor(part, now), { path, use: (param) => place({ param }) });
  const existing = Object.entries(params.value).filter(([, param]) => suits(part, param));
  const ends = form?.id === 'range' || form?.id === 'colors' ? ['min', 'max'] : [];
  return [
    ...existing.map(([name, param]) => ({
      label: `Bind to ${name}`,
      icon: Link2,
      checked: isBinding(value) && value.param === name,
      run: () => editSetting(path, bindingTo(name, param, part, plain)),
    })),
    { label: 'Bind to a new parameter', icon: Plus, run: () => declare(label, plain, (binding) => binding) },
    ...ends.map((end) => ({
      label: `Bind only its ${end}`,
      icon: Plus,
      run: () =>
        declare(`${label} ${end}`, (plain as JsonObject)[end], (binding) => ({
          ...(value as JsonObject),
          [end]: binding,
        })),
    })),
  ].map((item, index) => ({ ...item, startsGroup: index === 0 }));
}
