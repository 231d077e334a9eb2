import { ClipboardPaste, Plus, Search } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { ModuleDescriptor } from '../../index.js';
import { pasteFromClipboard } from '../actions/copy-and-paste.js';
import { titleOf } from '../fields/forms.js';
import { addModule, descriptors } from '../model/emitters.js';
import { afterRender } from '../ui/after-render.js';
import { Button, IconButton } from '../ui/buttons.js';
import { moveFocusWithArrows, Popover } from '../ui/popover.js';

export function AddModule({ emitter }: { emitter: number }) {
  function add(descriptor: ModuleDescriptor) {
    addModule(emitter, descriptor);
    afterRender(() => {
      const card = [...document.querySelectorAll('.card[data-stage]')].at(-1);
      card?.querySelector('button')?.focus({ preventScroll: true });
      card?.scrollIntoView({ block: 'center' });
    });
  }

  return (
    <footer class="add-module">
      <Popover placement="top" trigger={(attributes) => <Button icon={Plus} label="Add module" {...attributes} />}>
        {(close) => (
          <Catalogue
            onChoose={(descriptor) => {
              close();
              add(descriptor);
            }}
          />
        )}
      </Popover>
      <IconButton
        icon={ClipboardPaste}
        label="Paste a module"
        tip="Paste a module (Ctrl+V)"
        onClick={pasteFromClipboard}
      />
    </footer>
  );
}

function Catalogue({ onChoose }: { onChoose(descriptor: ModuleDescriptor): void }) {
  const [query, setQuery] = useState('');
  const has = (text: string) => text.toLowerCase().includes(query.trim().toLowerCase());
  const named = descriptors.value.filter(({ title, type }) => has(title) || has(type));
  const found =
    named.length > 0 ? named : descriptors.value.filter(({ description, stage }) => has(description) || has(stage));
  const stages = [...new Set(found.map(({ stage }) => stage))];

  return (
    <search class="catalogue" onKeyDown={moveFocusWithArrows}>
      <label class="search">
        <Search size={14} />
        <input
          aria-label="Search modules"
          placeholder="Search modules"
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || !found[0]) return;
            event.preventDefault();
            onChoose(found[0]);
          }}
        />
      </label>
      <div class="results">
        {stages.map((stage) => (
          <section key={stage} data-stage={stage}>
            <h3>{titleOf(stage)}</h3>
            {found
              .filter((each) => each.stage === stage)
              .map((each) => (
                <button key={each.type} type="button" onClick={() => onChoose(each)}>
                  <strong>
                    {each.title} {stage === 'plugin' && <span class="badge">Plugin</span>}
                  </strong>
                  <span>{each.description}</span>
                </button>
              ))}
          </section>
        ))}
        {found.length === 0 && <p class="hint">No module matches.</p>}
      </div>
    </search>
  );
}
