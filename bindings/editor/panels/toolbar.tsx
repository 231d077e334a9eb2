import { Code, Download, FilePlus, FolderOpen, History, LayoutGrid, Link, Redo2, Save, Undo2 } from 'lucide-preact';
import { chooseAndOpen, hasChanges, saveAll } from '../actions/open-and-save.js';
import { effectFile, openDefinition } from '../files/effect-file.js';
import { session } from '../files/server.js';
import { EMPTY_EFFECT } from '../model/document.js';
import { redoAndShow, undoAndShow } from '../model/emitters.js';
import { canRedo, canUndo } from '../model/history.js';
import { dialog } from '../model/workspace.js';
import { Button, IconButton } from '../ui/buttons.js';

const show = (name: typeof dialog.value) => () => {
  dialog.value = name;
};

export function Toolbar() {
  const isNew = session.value && effectFile.version.value === null;
  return (
    <header class="toolbar">
      <h1>
        <img src="icon.svg" alt="" width={20} height={20} />
        Motes
      </h1>
      <Button
        icon={FilePlus}
        label="New"
        class="quiet"
        tip="Start from an empty effect"
        onClick={() => openDefinition(EMPTY_EFFECT, 'effect.json')}
      />
      <Button
        icon={FolderOpen}
        label="Open"
        class="quiet"
        tip="Open a Motes effect, another tool’s, or a model (Ctrl+O)"
        onClick={chooseAndOpen}
      />
      <Button icon={LayoutGrid} label="Presets" class="quiet" onClick={show('presets')} />
      <span class="divider" />
      <IconButton icon={Undo2} label="Undo" tip="Undo (Ctrl+Z)" disabled={!canUndo.value} onClick={undoAndShow} />
      <IconButton icon={Redo2} label="Redo" tip="Redo (Ctrl+Shift+Z)" disabled={!canRedo.value} onClick={redoAndShow} />
      <span class="file" data-tip={effectFile.path.value}>
        <span>{effectFile.name.value}</span>
        {(hasChanges.value || isNew) && <span class="unsaved">Unsaved</span>}
        {effectFile.isChanged.value && (
          <IconButton
            icon={History}
            label="Revert"
            tip="Back to the effect as it is saved"
            onClick={() => effectFile.revert()}
          />
        )}
      </span>
      <Button icon={Code} label="Code" class="quiet" tip="Use this effect in an engine" onClick={show('code')} />
      <Button icon={Link} label="Link" class="quiet" tip="A link that carries this effect" onClick={show('link')} />
      {session.value && (
        <IconButton icon={Download} label="Download" tip="Download a copy" onClick={() => effectFile.download()} />
      )}
      <Button
        icon={session.value ? Save : Download}
        label={session.value ? 'Save' : 'Download'}
        class="primary"
        tip="Ctrl+S"
        onClick={saveAll}
      />
    </header>
  );
}
