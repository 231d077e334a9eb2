import type { FunctionComponent } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { dialog, leftTab, rightTab } from './model/workspace.js';
import { AttachmentPanel } from './panels/attachment.js';
import { EmitterList } from './panels/emitter-list.js';
import { Gallery } from './panels/gallery.js';
import { Guarded } from './panels/guarded.js';
import { Inspector } from './panels/inspector.js';
import { Notices, Problems, Question } from './panels/messages.js';
import { Parameters } from './panels/parameters.js';
import { CodeDialog, LinkDialog } from './panels/sharing.js';
import { Statistics } from './panels/statistics.js';
import { Timeline } from './panels/timeline.js';
import { Toolbar } from './panels/toolbar.js';
import { Viewport } from './panels/viewport.js';
import { Tabs } from './ui/tabs.js';

const DIALOGS = { presets: Gallery, code: CodeDialog, link: LinkDialog };

export function App() {
  const OpenDialog = dialog.value && DIALOGS[dialog.value];
  return (
    <>
      <Toolbar />
      <aside class="left" aria-label="Emitters and tools">
        <Guarded>
          <EmitterList />
          <Parameters />
        </Guarded>
        <Tabs
          label="Tools"
          names={['Statistics', 'Attachment']}
          current={leftTab.value}
          onChange={(name) => {
            leftTab.value = name;
          }}
        />
        <div role="tabpanel" class="tool" aria-label={leftTab.value}>
          {leftTab.value === 'Statistics' ? <Statistics /> : <AttachmentPanel />}
        </div>
      </aside>
      <main>
        <Viewport>
          <Notices />
          <Problems />
        </Viewport>
        <Timeline />
      </main>
      <aside class={`right ${rightTab.value === 'JSON' ? 'wider' : ''}`} aria-label="Settings">
        <Tabs
          label="Views"
          names={['Inspector', 'JSON']}
          current={rightTab.value}
          onChange={(name) => {
            rightTab.value = name;
          }}
        />
        <div role="tabpanel" class="view" aria-label={rightTab.value}>
          {rightTab.value === 'Inspector' ? (
            <Guarded>
              <Inspector />
            </Guarded>
          ) : (
            <LazyJsonView />
          )}
        </div>
      </aside>
      {OpenDialog && (
        <OpenDialog
          onClose={() => {
            dialog.value = undefined;
          }}
        />
      )}
      <Question />
    </>
  );
}

/** The text editor is a third of the page's code, so it loads while the rest is already in use. */
const jsonView = import('./panels/json-view.js');

function LazyJsonView() {
  const [View, setView] = useState<FunctionComponent | undefined>(undefined);
  useEffect(() => void jsonView.then(({ JsonView }) => setView(() => JsonView)), []);
  return View ? <View /> : null;
}
