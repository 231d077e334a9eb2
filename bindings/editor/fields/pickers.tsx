// Settings that are better chosen from pictures, or from the effect's own names, than typed.
import type { FunctionComponent } from 'preact';
import { shown } from '../model/document.js';
import { emitters, names } from '../model/emitters.js';
import { getIn, type Path } from '../model/json.js';
import { possibleChildren } from '../model/links.js';
import { settingName } from '../model/settings.js';
import type { ControlProps } from './forms.js';
import { MeshPicker } from './mesh.js';
import { ModePicker } from './mode.js';
import { JsonControl, Select } from './plain.js';
import { TexturePicker } from './texture.js';

interface Picker {
  readonly Control: FunctionComponent<ControlProps & { path: Path }>;
  readonly isWide?: boolean;
}

const PICKERS: Readonly<Record<string, Picker>> = {
  'render.mode': { Control: ModePicker, isWide: true },
  'render.mesh': { Control: MeshPicker },
  'render.texture': { Control: (props) => <TexturePicker {...props} takesMany /> },
  'trail.texture': { Control: TexturePicker },
  'subEmitter.emitter': { Control: ChildPicker },
};

export function pickerFor(path: Path): Picker | undefined {
  return PICKERS[settingName(path, getIn(shown.value, path.slice(0, -1)))];
}

function ChildPicker({ path, ...props }: ControlProps & { path: Path }) {
  const { value = '' } = props;
  if (typeof value !== 'string') return <JsonControl {...props} />;
  const choices = possibleChildren(names.value[path[1] as number], emitters.value);
  const blank = choices.length > 0 ? 'Choose an emitter…' : 'Add another emitter first';
  return <Select {...props} value={value} choices={choices} titleFor={(name) => name || blank} />;
}
