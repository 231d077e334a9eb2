// A setting's row, made from its field alone: label, tooltip, control, choice of form, and faults.
import { Plus, Trash2 } from 'lucide-preact';
import type { Field, Fields } from '../../index.js';
import { isBinding } from '../model/bindings.js';
import { edit, errors, shown } from '../model/document.js';
import { getIn, isWithin, type JsonObject, type Path, pathText } from '../model/json.js';
import { editSetting } from '../model/settings.js';
import { Button, IconButton } from '../ui/buttons.js';
import { BindingControl, BindingCurve } from './binding.js';
import { bindablePart } from './binding-forms.js';
import { Control } from './controls.js';
import { Faults, LooseFaults } from './faults.js';
import { FormMenu } from './form-menu.js';
import { blankItem, endOf, type Form, type FormId, firstValue, formOf, formsOf, titleOf } from './forms.js';
import { pickerFor } from './pickers.js';

/** Longer lists are edited as JSON. */
const MOST_LIST_ROWS = 32;

/** These take the row's whole width, below its label. */
const WIDE: readonly (FormId | undefined)[] = ['curve', 'gradient', 'randomGradient'];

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

interface RowProps {
  readonly field: Field;
  readonly path: Path;
  readonly derived?: unknown;
  /** For a part of a value: its name alone, and with its owner's. */
  readonly title?: string;
  readonly label?: string;
}

function Row({ field, path, derived, title = titleOf(String(path.at(-1))), label = title }: RowProps) {
  const written = getIn(shown.value, path);
  const value = written === undefined ? (field.default ?? derived) : written;
  const onChange = (next: unknown) => editSetting(path, next);
  const picker = pickerFor(path);
  const forms = picker ? [] : formsOf(field);
  const isBound = bindablePart(field) !== undefined && isBinding(value);
  // A scale or a turn that is not set has a plain meaning, which can be shown and typed over.
  const seen = value === undefined && forms[0]?.id === 'axes' ? forms[0].from(undefined) : value;
  const form = formOf(forms, seen);
  const props = {
    field: (isBound ? bindablePart(field) : form?.field) ?? field,
    label,
    value: seen as never,
    onChange,
  };
  const parts = partsOf(form, seen);
  const list = form?.id === 'list' && form.field.item?.kind !== 'number' ? (value as unknown[]) : undefined;
  const isRowed = list !== undefined && list.length <= MOST_LIST_ROWS;

  function control() {
    if (picker) return <picker.Control {...props} path={path} />;
    if (isBound) return <BindingControl {...props} />;
    if (parts.length > 0) return null;
    if (isRowed) {
      const add = () => onChange([...list, blankItem(field.item as Field, list)]);
      return <Button icon={Plus} label="Add" aria-label={`Add to ${label}`} class="quiet" onClick={add} />;
    }
    if (seen === undefined && forms[0]) {
      const set = () => onChange(firstValue(field, String(path.at(-1))));
      return <Button label="Not set" aria-label={`Set ${label}`} class="unset" onClick={set} />;
    }
    return <Control form={form} {...props} />;
  }

  const hasInnerRows = parts.length > 0 || (isRowed && field.item?.fields);
  const innerPaths = hasInnerRows
    ? Object.keys(seen as object).map((key) => pathText([...path, Array.isArray(seen) ? Number(key) : key]))
    : [];
  const faults = errors.value.filter(
    (fault) => isWithin(fault.path, pathText(path)) && !innerPaths.some((inner) => isWithin(fault.path, inner)),
  );

  return (
    <>
      <fieldset
        class={`row ${picker?.isWide || WIDE.includes(form?.id) ? 'wide' : ''} ${written === undefined ? '' : 'changed'}`}
        aria-label={label}
        aria-description={field.description}
        aria-invalid={faults.length > 0}
        data-tip={tipFor(label, field)}
      >
        <span class="label">{title}</span>
        <div class="control">{control()}</div>
        <FormMenu
          {...{ field, label, path, forms, form }}
          value={seen}
          canReset={written !== undefined && !field.required}
        />
        {isBound && <BindingCurve {...props} />}
        <Faults errors={faults} />
      </fieldset>
      {parts.length > 0 && (
        <div class="item">
          {parts.map((part) => (
            <Row
              key={part.key}
              field={part.field}
              path={[...path, part.key]}
              title={titleOf(part.name)}
              label={`${label} ${part.name}`}
            />
          ))}
        </div>
      )}
      {isRowed &&
        list.map((_, index) => (
          <Item key={index} field={field.item as Field} label={`${label} ${index + 1}`} path={[...path, index]} />
        ))}
    </>
  );
}

/** The parts of a value that each get a row, so that each can have its own form or binding. */
function partsOf(form: Form | undefined, value: unknown): { key: string | number; name: string; field: Field }[] {
  if (form?.id === 'eachAxis') {
    const field = { ...(form.field.item as Field), required: true };
    return ['x', 'y', 'z'].map((name, key) => ({ key, name, field }));
  }
  const isSplit = form?.id === 'curves' || (form?.id === 'colors' && Object.values(value as object).some(isBinding));
  return isSplit ? ['min', 'max'].map((key) => ({ key, name: key, field: endOf(form.field) })) : [];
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
