import { Box, Download, Move3d, Plus, Rotate3d, Save, Trash2, X } from 'lucide-preact';
import type { Field } from '../../index.js';
import { chooseAndOpen } from '../actions/open-and-save.js';
import { clipIndex, closeModel, handleMode, isSwinging, type Model, model } from '../attachment/model.js';
import {
  addAttachment,
  attachmentNames,
  chooseAttachment,
  current,
  currentName,
  editAttachment,
  offsetsFault,
  offsetsFile,
  removeAttachment,
  renameAttachment,
} from '../attachment/offsets.js';
import { VectorControl } from '../fields/number.js';
import { Select } from '../fields/plain.js';
import { nameFault } from '../model/names.js';
import { Button, IconButton, Switch } from '../ui/buttons.js';
import { Line } from '../ui/line.js';
import { TextInput } from '../ui/text-input.js';
import { isFlat } from '../viewport/preview.js';

const BOUNDS = { kind: 'vector', default: [0, 0, 0], min: -1e9, max: 1e9 } as const;
const OFFSET: Field = { ...BOUNDS, description: "A point in the node's frame.", slider: [-0.5, 0.5] };
const ROTATION: Field = { ...BOUNDS, description: 'Degrees about X, Y and Z.', slider: [-180, 180] };

export function AttachmentPanel() {
  if (isFlat.value) return <p class="hint">Models are for three-dimensional effects.</p>;
  if (!model.value) {
    return (
      <div class="empty">
        <p>Place the effect on a glTF model, such as a flash on a weapon's muzzle.</p>
        <Button icon={Box} label="Load a model" onClick={chooseAndOpen} />
      </div>
    );
  }
  return (
    <div class="attachment">
      <header>
        <Box size={14} />
        <span>{model.value.name}</span>
        <IconButton icon={X} label="Close the model" onClick={closeModel} />
      </header>
      {offsetsFault.value ? (
        <p class="fault error">
          {offsetsFile.name.value}: {offsetsFault.value.message} Put the file right, and reload.
        </p>
      ) : (
        <Placement {...model.value} />
      )}
    </div>
  );
}

function Placement({ nodes, clips }: Model) {
  const { node = '' } = current.value;
  const titleOfNode = (name: string) => {
    const found = nodes.find((each) => each.name === name);
    if (!found) return name === '' ? 'Whole model' : `${name} (not in the model)`;
    return `${'\u2002'.repeat(Math.min(found.depth, 12))}${name}${'isBone' in found.object ? ' (bone)' : ''}`;
  };
  const modeButton = (mode: typeof handleMode.value) => ({
    'aria-pressed': handleMode.value === mode,
    onClick: () => {
      handleMode.value = mode;
    },
  });
  const isServed = offsetsFile.path.value !== undefined;

  return (
    <>
      {attachmentNames.value.length > 1 && (
        <Line label="Point" tip="Which of the model's attachments the effect sits on.">
          <Select
            label="Attachment point"
            choices={attachmentNames.value}
            value={currentName.value}
            titleFor={String}
            onChange={chooseAttachment}
          />
          <IconButton icon={Trash2} label="Remove the attachment" onClick={removeAttachment} />
        </Line>
      )}
      <Line label="Name" tip="What your code calls this place.">
        <TextInput
          label="Attachment name"
          value={currentName.value}
          refuse={(name) => nameFault(name, currentName.value, attachmentNames.value)}
          onCommit={(name) => renameAttachment(name.trim())}
        />
        <IconButton icon={Plus} label="Add an attachment" onClick={addAttachment} />
      </Line>
      <Line label="Node" tip="The node or bone that the effect follows.">
        <Select
          label="Node"
          choices={['', ...nodes.map(({ name }) => name)]}
          value={node}
          titleFor={titleOfNode}
          onChange={(name) => editAttachment({ node: name || undefined })}
        />
      </Line>
      <Numbers label="Offset" name="offset" field={OFFSET} />
      <Numbers label="Rotation" name="rotation" field={ROTATION} />
      <Line label="Handle" tip="Drag the handle in the viewport, or double-click the model.">
        <IconButton icon={Move3d} label="Move with the handle" {...modeButton('translate')} />
        <IconButton icon={Rotate3d} label="Turn with the handle" {...modeButton('rotate')} />
      </Line>
      <Line label="Swing" tip="Swing the model, to see the effect follow.">
        <Switch
          label="Swing"
          on={isSwinging.value}
          onChange={(on) => {
            isSwinging.value = on;
          }}
        />
      </Line>
      {clips.length > 0 && (
        <Line label="Clip" tip="Play one of the model's animations.">
          <Select
            label="Animation"
            choices={['-1', ...Object.keys(clips)]}
            value={String(clipIndex.value)}
            titleFor={(index) => clips[Number(index)]?.name ?? 'None'}
            onChange={(index) => {
              clipIndex.value = Number(index);
            }}
          />
        </Line>
      )}
      <Button
        icon={isServed ? Save : Download}
        label={isServed ? 'Save offsets' : 'Download offsets'}
        tip={offsetsFile.path.value ?? offsetsFile.name.value}
        onClick={saveOffsets}
      />
    </>
  );
}

function saveOffsets(): Promise<void> {
  if (offsetsFile.savedText.value === '') editAttachment({});
  return offsetsFile.save();
}

function Numbers({ label, name, field }: { label: string; name: 'offset' | 'rotation'; field: Field }) {
  return (
    <Line label={label} tip={field.description}>
      <VectorControl
        field={field}
        label={label}
        value={current.value[name] ?? BOUNDS.default}
        isStrict
        onChange={(parts) => editAttachment({ [name]: parts }, name)}
      />
    </Line>
  );
}
