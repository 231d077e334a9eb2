import { ArrowDown, ArrowUp, LayoutGrid, Plus, Sparkles, Trash2 } from 'lucide-preact';
import { emitterFields, type Fields } from '../../index.js';
import { print } from '../../text/print.js';
import { LooseFaults, Rows } from '../fields/row.js';
import { edit, editable, errors } from '../model/document.js';
import { addEmitter, descriptors, emitters, names, selected, setModules } from '../model/emitters.js';
import { type JsonObject, moved } from '../model/json.js';
import { dialog, showInJson } from '../model/workspace.js';
import { Button, IconButton, Switch } from '../ui/buttons.js';
import { reorderable } from '../ui/gestures.js';
import { settings } from '../viewport/player.js';
import { AddModule } from './add-module.js';
import { Card } from './card.js';
import { trackColor } from './track-color.js';

const GROUPS = {
  Emission: ['rate', 'bursts', 'duration', 'loop'],
  Particles: ['lifetime', 'size', 'color', 'rotation', 'angularVelocity'],
  Motion: ['position', 'direction', 'spread', 'speed', 'acceleration', 'drag'],
};

const PLACED = [...Object.values(GROUPS).flat(), 'name', 'enabled', 'modules', 'render'];
const ALL_FIELDS: Fields = emitterFields;
/** Whatever has no place of its own, so that a new setting needs no editor code either. */
const OTHERS = Object.keys(ALL_FIELDS).filter((name) => !PLACED.includes(name));

const pick = (keys: readonly string[]): Fields => Object.fromEntries(keys.map((key) => [key, ALL_FIELDS[key]]));

export function Inspector() {
  const index = selected.value;
  if (!editable.value) {
    return (
      <div class="empty">
        <p>The JSON has an error that keeps it from being read. The last good effect is still playing.</p>
        <Button label="Show the error" onClick={() => showInJson(errors.value[0] ?? {})} />
      </div>
    );
  }
  if (index < 0) {
    return (
      <div class="empty">
        <Sparkles size={28} />
        <p>An effect is made of emitters. Add one, start from a preset, or drop a Motes, Pixi or Roblox file here.</p>
        <Button icon={Plus} label="Add an emitter" class="primary" onClick={addEmitter} />
        <Button
          icon={LayoutGrid}
          label="Browse presets"
          onClick={() => {
            dialog.value = 'presets';
          }}
        />
      </div>
    );
  }

  const path = ['emitters', index];
  const { modules = [] } = emitters.value[index];
  const live = settings.value.find(({ name }) => name === names.value[index]);
  const derived = { loop: live?.loop, capacity: live?.capacity };
  // A card keeps its state and its focus while it moves, so it is known by its type rather than its place.
  const keyOf = (at: number) =>
    `${JSON.stringify(modules[at].type)}  ${modules.slice(0, at).filter(({ type }) => type === modules[at].type).length}`;

  return (
    <>
      <h2 class="subject" style={{ '--track': trackColor(index) }}>
        {names.value[index]}
      </h2>
      <div class="cards">
        <LooseFaults fields={pick(Object.keys(ALL_FIELDS).filter((name) => name !== 'name'))} path={path} />
        {Object.entries(GROUPS).map(([title, keys]) => (
          <Card key={title} title={title} paths={keys.map((key) => [...path, key])}>
            <Rows fields={pick(keys)} path={path} derived={derived} />
          </Card>
        ))}
        {modules.map((_, at) => (
          <ModuleCard key={`${index} ${keyOf(at)}`} emitter={index} modules={modules} at={at} />
        ))}
        <Card title="Rendering" paths={[[...path, 'render']]} tip={emitterFields.render.description}>
          <Rows fields={emitterFields.render.fields ?? {}} path={[...path, 'render']} />
          <LooseFaults fields={emitterFields.render.fields ?? {}} path={[...path, 'render']} />
        </Card>
        <Card title="More settings" paths={OTHERS.map((key) => [...path, key])} startsClosed>
          <Rows fields={pick(OTHERS)} path={path} derived={derived} />
        </Card>
      </div>
      <AddModule emitter={index} />
    </>
  );
}

function ModuleCard({ emitter, modules, at }: { emitter: number; modules: readonly JsonObject[]; at: number }) {
  const path = ['emitters', emitter, 'modules', at];
  const { type, enabled, ...data } = modules[at];
  const descriptor = descriptors.value.find((each) => each.type === type);
  const title = descriptor?.title ?? (typeof type === 'string' ? type : 'No type');
  const isMissingPlugin = !descriptor && title.includes('.');
  const move = (from: number, to: number) =>
    to >= 0 && to < modules.length && setModules(emitter, moved(modules, from, to));

  return (
    <Card
      title={title}
      paths={[path]}
      tip={descriptor?.description}
      stage={descriptor?.stage ?? 'unknown'}
      badge={
        descriptor
          ? descriptor.stage === 'plugin'
            ? 'Plugin'
            : undefined
          : isMissingPlugin
            ? 'Unknown plugin'
            : 'Unknown'
      }
      isOff={enabled === false}
      reorder={reorderable('modules', at, move)}
      actions={
        <>
          <IconButton
            icon={ArrowUp}
            label={`Move ${title} up`}
            tip="Move up"
            disabled={at === 0}
            onClick={() => move(at, at - 1)}
          />
          <IconButton
            icon={ArrowDown}
            label={`Move ${title} down`}
            tip="Move down"
            disabled={at === modules.length - 1}
            onClick={() => move(at, at + 1)}
          />
          <IconButton icon={Trash2} label={`Remove ${title}`} tip="Remove" onClick={() => edit(path, undefined)} />
          <Switch
            label={`Enable ${title}`}
            on={enabled !== false}
            onChange={(on) => edit([...path, 'enabled'], on ? undefined : false)}
          />
        </>
      }
    >
      {descriptor && <Rows fields={descriptor.fields} path={path} />}
      {isMissingPlugin ? (
        <p class="fault warning">
          This plugin is not loaded, so it does nothing here. Its data is saved unchanged. To load it, start the editor
          with <code>--plugin</code>.
        </p>
      ) : (
        <LooseFaults fields={descriptor?.fields ?? {}} path={path} />
      )}
      {!descriptor && <pre class="data">{print(data)}</pre>}
    </Card>
  );
}
