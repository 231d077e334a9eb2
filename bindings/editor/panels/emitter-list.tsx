import {
  ArrowDown,
  ArrowUp,
  ClipboardPaste,
  Copy,
  CopyPlus,
  Ellipsis,
  Eye,
  EyeOff,
  Focus,
  Pencil,
  Plus,
  Trash2,
  TriangleAlert,
} from 'lucide-preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { copyEmitter, pasteFromClipboard } from '../actions/copy-and-paste.js';
import { Select } from '../fields/plain.js';
import { edit, editable, errors, shown } from '../model/document.js';
import {
  addEmitter,
  duplicateEmitter,
  emitters,
  moveEmitter,
  names,
  removeEmitter,
  renameEmitter,
  select,
  selected,
  setDimensions,
  solo,
  toggleSolo,
} from '../model/emitters.js';
import { isWithin } from '../model/json.js';
import { nameFault } from '../model/names.js';
import { afterRender } from '../ui/after-render.js';
import { IconButton } from '../ui/buttons.js';
import { isCopyKey, reorderable } from '../ui/gestures.js';
import { Menu } from '../ui/popover.js';
import { TextInput } from '../ui/text-input.js';
import { trackColor } from './track-color.js';

export function EmitterList() {
  const { name, dimensions } = shown.value;
  return (
    <fieldset class="emitter-panel" aria-label="Effect" disabled={!editable.value}>
      <div class="effect-settings">
        <TextInput
          label="Effect name"
          placeholder="Untitled effect"
          value={typeof name === 'string' ? name : ''}
          onCommit={(text) => edit(['name'], text || undefined)}
        />
        <Select
          label="Dimensions"
          choices={['3D', '2D']}
          value={dimensions === 2 ? '2D' : '3D'}
          onChange={(choice) => setDimensions(choice === '2D' ? 2 : 3)}
        />
      </div>
      <header class="panel-header">
        <h2>Emitters</h2>
        <IconButton
          icon={ClipboardPaste}
          label="Paste"
          tip="Paste an emitter or a module (Ctrl+V)"
          onClick={pasteFromClipboard}
        />
        <IconButton icon={Plus} label="Add emitter" onClick={addEmitter} />
      </header>
      <ul class="emitters" aria-label="Emitters">
        {names.value.map((each, index, all) => (
          <Entry key={all.indexOf(each) === index ? `name ${each}` : index} index={index} name={each} />
        ))}
      </ul>
    </fieldset>
  );
}

function focusSelected(): void {
  afterRender(() => document.querySelector<HTMLElement>('.emitters [aria-current="true"]')?.focus());
}

function Entry({ index, name }: { index: number; name: string }) {
  const [isRenaming, setRenaming] = useState(false);
  const isOn = emitters.value[index]?.enabled !== false;
  const isSolo = solo.value.includes(name);
  const { handle, target } = reorderable('emitters', index, moveEmitter);
  const hasError = errors.value.some(({ path }) => isWithin(path, `emitters[${index}]`));

  function onKeyDown(event: KeyboardEvent) {
    handle.onKeyDown(event);
    const step = event.altKey ? undefined : { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (isCopyKey(event)) return copyEmitter(index);
    if (event.key === 'F2') return setRenaming(true);
    if (event.key !== 'Delete' && !step) return;
    select(index + (step ?? 0));
    if (!step) removeEmitter(index);
    event.preventDefault();
    focusSelected();
  }

  const items = [
    { label: 'Rename', icon: Pencil, run: () => setRenaming(true) },
    { label: 'Duplicate', icon: CopyPlus, run: () => duplicateEmitter(index) },
    { label: 'Copy', icon: Copy, run: () => copyEmitter(index) },
    { label: 'Move up', icon: ArrowUp, disabled: index === 0, run: () => moveEmitter(index, index - 1) },
    {
      label: 'Move down',
      icon: ArrowDown,
      disabled: index === names.value.length - 1,
      run: () => moveEmitter(index, index + 1),
    },
    { label: 'Remove', icon: Trash2, run: () => removeEmitter(index) },
  ];

  return (
    <li
      class={`emitter ${index === selected.value ? 'selected' : ''} ${isOn && (isSolo || solo.value.length === 0) ? '' : 'off'}`}
      style={{ '--track': trackColor(index) }}
      {...target}
    >
      {isRenaming ? (
        <NameInput index={index} name={name} onDone={() => setRenaming(false)} />
      ) : (
        <button
          type="button"
          class="emitter-name"
          aria-current={index === selected.value}
          {...handle}
          onClick={() => select(index)}
          onDblClick={() => setRenaming(true)}
          onKeyDown={onKeyDown}
        >
          <span>{name}</span>
          {hasError && <TriangleAlert size={13} class="error" aria-label="has an error" />}
        </button>
      )}
      <IconButton
        icon={Focus}
        label={`Solo ${name}`}
        tip="Solo"
        aria-pressed={isSolo}
        onClick={() => toggleSolo(name)}
      />
      <IconButton
        icon={isOn ? Eye : EyeOff}
        label={`${isOn ? 'Disable' : 'Enable'} ${name}`}
        tip={isOn ? 'Disable' : 'Enable'}
        onClick={() => edit(['emitters', index, 'enabled'], isOn ? false : undefined)}
      />
      <Menu
        items={items}
        trigger={(attributes) => <IconButton icon={Ellipsis} label={`More for ${name}`} tip="" {...attributes} />}
      />
    </li>
  );
}

function NameInput({ index, name, onDone }: { index: number; name: string; onDone(): void }) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);

  function finish() {
    if (document.activeElement === input.current) focusSelected();
    onDone();
  }

  return (
    <TextInput
      ref={input}
      label="Emitter name"
      value={name}
      refuse={(text) => nameFault(text, name, names.value)}
      onCommit={(text) => renameEmitter(index, text.trim())}
      onDone={finish}
    />
  );
}
