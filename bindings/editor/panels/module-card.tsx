import { ArrowDown, ArrowUp, Copy, Ellipsis, Tag, Trash2 } from 'lucide-preact';
import { moduleEntryFields, takesName } from '../../core/definition/effect-fields.js';
import { print } from '../../text/print.js';
import { copyModule } from '../actions/copy-and-paste.js';
import { LooseFaults } from '../fields/faults.js';
import { Rows } from '../fields/row.js';
import { edit } from '../model/document.js';
import { descriptors, setModules } from '../model/emitters.js';
import { type JsonObject, moved } from '../model/json.js';
import { freeName } from '../model/names.js';
import { handled } from '../model/workspace.js';
import { IconButton, Switch } from '../ui/buttons.js';
import { reorderable } from '../ui/gestures.js';
import { Menu } from '../ui/popover.js';
import { Card } from './card.js';

export function ModuleCard({ emitter, modules, at }: { emitter: number; modules: readonly JsonObject[]; at: number }) {
  const path = ['emitters', emitter, 'modules', at];
  const { type, enabled, ...data } = modules[at];
  const descriptor = descriptors.value.find((each) => each.type === type);
  const title = descriptor?.title ?? (typeof type === 'string' ? type : 'No type');
  const isMissingPlugin = !descriptor && title.includes('.');
  const move = (from: number, to: number) =>
    to >= 0 && to < modules.length && setModules(emitter, moved(modules, from, to));
  const canBeNamed = takesName(descriptor?.fields);
  const fields = { ...(canBeNamed && 'name' in data && { name: moduleEntryFields.name }), ...descriptor?.fields };
  const giveName = () =>
    edit(
      [...path, 'name'],
      freeName(
        type as string,
        modules.map(({ name }) => name as string),
      ),
    );
  const items = [
    { label: 'Copy', icon: Copy, run: () => copyModule(modules[at]) },
    { label: 'Name it, for your code', icon: Tag, disabled: !canBeNamed || 'name' in data, run: giveName },
  ];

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
      onCopy={() => copyModule(modules[at])}
      onEnter={() => {
        handled.value = `modules[${at}]`;
      }}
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
          <Menu
            items={items}
            trigger={(attributes) => <IconButton icon={Ellipsis} label={`More for ${title}`} tip="" {...attributes} />}
          />
          <Switch
            label={`Enable ${title}`}
            on={enabled !== false}
            onChange={(on) => edit([...path, 'enabled'], on ? undefined : false)}
          />
        </>
      }
    >
      {descriptor && <Rows fields={fields} path={path} />}
      {isMissingPlugin ? (
        <p class="fault warning">
          This plugin is not loaded, so it does nothing here. Its data is saved unchanged. To load it, start the editor
          with <code>--plugin</code>.
        </p>
      ) : (
        <LooseFaults fields={fields} path={path} />
      )}
      {!descriptor && <pre class="data">{print(data)}</pre>}
    </Card>
  );
}
