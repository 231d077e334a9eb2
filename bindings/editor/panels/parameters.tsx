// The effect's parameters: declared here, and tried here as a game would set them.
import { Check, Hash, Move3d, Palette, Plus, RotateCcw, Settings2, Trash2 } from 'lucide-preact';
import { paramFields } from '../../core/definition/effect-fields.js';
import type { Field, ParamDefinition } from '../../index.js';
import { Control } from '../fields/controls.js';
import { Faults } from '../fields/faults.js';
import { formOf, formsOf } from '../fields/forms.js';
import { Rows } from '../fields/row.js';
import { bindingsIn, defaultOf } from '../model/bindings.js';
import { edit, editable, errors } from '../model/document.js';
import { emitters } from '../model/emitters.js';
import { isSame, isWithin, pathText } from '../model/json.js';
import { nameFault } from '../model/names.js';
import { addParam, endTrial, params, removeParam, renameParam, tried, tryParam } from '../model/params.js';
import { Button, IconButton } from '../ui/buttons.js';
import { Menu, Popover } from '../ui/popover.js';
import { TextInput } from '../ui/text-input.js';

const NEW_PARAMS = [
  { label: 'Number', icon: Hash, run: () => addParam('amount', { type: 'number', default: 0.5, min: 0, max: 1 }) },
  { label: 'Color', icon: Palette, run: () => addParam('color', { type: 'color', default: '#ffffff' }) },
  { label: 'Vector', icon: Move3d, run: () => addParam('point', { type: 'vector', default: [0, 0, 0] }) },
];

export function Parameters() {
  const all = Object.entries(params.value);
  const bound = bindingsIn(emitters.value);
  return (
    <fieldset class="parameters" aria-label="Parameters" disabled={!editable.value}>
      <header class="panel-header">
        <h2>Parameters</h2>
        <Menu
          items={NEW_PARAMS}
          trigger={(attributes) => <IconButton icon={Plus} label="Add parameter" {...attributes} />}
        />
      </header>
      {all.length === 0 && (
        <p class="hint">
          Values that your game sets while it plays. Bind a field to one with the button at the end of its row.
        </p>
      )}
      <div class="parameter-list">
        {all.map(([name, param], index) => (
          <Parameter key={index} name={name} param={param} uses={bound.filter((each) => each.param === name).length} />
        ))}
      </div>
    </fieldset>
  );
}

function fieldOf({ type, min, max }: ParamDefinition): Field {
  if (type === 'color' || type === 'vector') return { kind: type, default: defaultOf({ type }) };
  const slider = [min ?? Math.min(0, (max ?? 1) - 1), max ?? Math.max(1, (min ?? 0) + 1)] as const;
  return { kind: 'number', default: defaultOf({ type: 'number', min, max }), min, max, slider };
}

function Parameter({ name, param, uses }: { name: string; param: ParamDefinition; uses: number }) {
  const field = fieldOf(param);
  const value = Object.hasOwn(tried.value, name) ? tried.value[name] : defaultOf(param);
  const isTried = !isSame(value, defaultOf(param));
  const path = ['params', name];
  const faults = errors.value.filter((fault) => isWithin(fault.path, pathText(path)));
  const form = formOf(formsOf(field), value);
  const usage =
    uses === 0 ? 'No field is bound to it yet.' : `${uses} ${uses === 1 ? 'field is' : 'fields are'} bound to it.`;
  const description = typeof param.description === 'string' ? `${param.description}\n` : '';

  return (
    <fieldset class={`parameter ${isTried ? 'tried' : ''}`} aria-label={`Parameter ${name}`}>
      <header>
        <span data-tip={`${name}\n${description}${usage}`}>{name}</span>
        {uses === 0 && <small>not bound</small>}
        {isTried && (
          <>
            <IconButton
              icon={Check}
              label={`Make this the default of ${name}`}
              tip="Save this value as the default"
              onClick={() => edit([...path, 'default'], value)}
            />
            <IconButton
              icon={RotateCcw}
              label={`Put ${name} back`}
              tip="Back to the default"
              onClick={() => endTrial(name)}
            />
          </>
        )}
        <Popover
          placement="right-start"
          trigger={(attributes) => (
            <IconButton icon={Settings2} label={`Declare ${name}`} tip="Name, default and range" {...attributes} />
          )}
        >
          {(close) => <Declaration name={name} param={param} field={field} close={close} />}
        </Popover>
      </header>
      {form && faults.length === 0 && (
        <div class="control">
          <Control
            form={form}
            field={field}
            label={`Try ${name}`}
            value={value}
            isStrict
            onChange={(next) => tryParam(name, next)}
          />
        </div>
      )}
      <Faults errors={faults} />
    </fieldset>
  );
}

function Declaration({
  name,
  param,
  field,
  close,
}: {
  name: string;
  param: ParamDefinition;
  field: Field;
  close(): void;
}) {
  const { min, max, description } = paramFields;
  const fields = {
    default: { ...field, description: 'Its value until your game sets it.' },
    ...(param.type === 'number' && { min, max }),
    description: { ...description, default: '' },
  };
  function remove() {
    close();
    removeParam(name);
  }
  return (
    <div class="form-panel">
      <div class="row changed">
        <span class="label">Name</span>
        <TextInput
          label="Parameter name"
          value={name}
          refuse={(text) => nameFault(text, name, Object.keys(params.value))}
          onCommit={(text) => renameParam(name, text.trim())}
        />
      </div>
      <Rows fields={fields} path={['params', name]} />
      <Button
        icon={Trash2}
        label="Remove the parameter"
        tip="Fields that are bound to it keep their values"
        onClick={remove}
      />
    </div>
  );
}
