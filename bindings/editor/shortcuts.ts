// What the whole page listens for: keys, dropped files, links and leaving.

import { pasteText } from './actions/copy-and-paste.js';
import { chooseAndOpen, openFiles, saveAll } from './actions/open-and-save.js';
import { openLink } from './files/effect-file.js';
import { isShelfAtRisk } from './files/shelf.js';
import { redoAndShow, undoAndShow } from './model/emitters.js';
import { endGesture } from './model/history.js';
import { frameEffect } from './model/workspace.js';
import { seek, togglePlaying } from './viewport/player.js';

type Actions = Readonly<Record<string, () => unknown>>;

const TAKES_TEXT = 'input:not([type=range]), [contenteditable]';
const WITH_CONTROL: Actions = { s: saveAll, o: chooseAndOpen, z: undoAndShow, y: redoAndShow };
const PLAIN: Actions = { ' ': togglePlaying, r: () => seek(0), f: frameEffect };

/** Space presses a control that was reached with Tab. After a click, it plays or pauses. */
let isTabbing = true;

export function installShortcuts(): void {
  window.addEventListener('pointerdown', () => (isTabbing = false), true);
  window.addEventListener('keydown', ({ key }) => (isTabbing ||= key === 'Tab'), true);
  window.addEventListener('keydown', onKeyDown);
  // A drag, or a run of typing in one place, is one step of undo.
  for (const type of ['pointerdown', 'focusin']) window.addEventListener(type, endGesture, true);
  window.addEventListener('keydown', ({ key }) => ['Enter', ' ', 'Delete'].includes(key) && endGesture());

  const showDropZone = (on: boolean) => document.body.classList.toggle('dropping', on);
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') ?? false;
  window.addEventListener('dragover', (event) => showDropZone(hasFiles(event)) && event.preventDefault());
  window.addEventListener('dragleave', () => showDropZone(false));
  // Captured, or the JSON view would paste the file's text as well.
  window.addEventListener('drop', onDrop, true);
  function onDrop(event: DragEvent) {
    showDropZone(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    void openFiles([...(event.dataTransfer?.files ?? [])]);
  }

  window.addEventListener('paste', ({ clipboardData, target }) => {
    const isForText = (target as Element).closest(`${TAKES_TEXT}, dialog`);
    if (clipboardData && !isForText) pasteText(clipboardData.getData('text/plain'));
  });
  window.addEventListener('hashchange', openLink);
  window.addEventListener('beforeunload', (event) => {
    // Leaving a box commits what is being typed in it.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    if (isShelfAtRisk()) event.preventDefault();
  });
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.altKey || event.defaultPrevented || document.querySelector('dialog[open]')) return;
  const key = event.key.toLowerCase();
  const target = event.target as Element;
  const takesKey =
    target.matches(`${TAKES_TEXT}, .popover *`) ||
    (isTabbing && target.matches(key === ' ' ? 'select, button' : 'select'));
  const action =
    event.ctrlKey || event.metaKey
      ? key === 'z' && event.shiftKey
        ? redoAndShow
        : WITH_CONTROL[key]
      : !takesKey && PLAIN[key];
  if (!action) return;
  event.preventDefault();
  action();
}
