// Taking the effect elsewhere: as code, or as a link.
import { Copy } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { model } from '../attachment/model.js';
import { current, currentName, isCurrentSaved, offsetsFile } from '../attachment/offsets.js';
import { copy } from '../files/browser.js';
import { effectFile } from '../files/effect-file.js';
import { linkTo } from '../files/link.js';
import { session } from '../files/server.js';
import { ATTACHING_ENGINES, ENGINES, type Engine, snippetFor } from '../files/snippets.js';
import { lastGood, text } from '../model/document.js';
import { missingFromText } from '../model/needs.js';
import { Button } from '../ui/buttons.js';
import { Dialog } from '../ui/dialog.js';
import { Tabs } from '../ui/tabs.js';

/** Many chat and mail programs cut off a longer link. */
const LONG_LINK = 8000;

export function CodeDialog({ onClose }: { onClose(): void }) {
  const [engine, setEngine] = useState<Engine>(lastGood.value.dimensions === 2 ? 'PixiJS' : 'three.js');
  const code = snippetFor(engine, {
    file: effectFile.name.value,
    effect: lastGood.value,
    attachment:
      model.value &&
      (isCurrentSaved.value ? { file: offsetsFile.name.value, name: currentName.value } : { place: current.value }),
  });
  const isSaved = !effectFile.isChanged.value && (!session.value || effectFile.version.value !== null);
  const warnings = [
    !isSaved && `This code reads ${effectFile.name.value}, so ${session.value ? 'save' : 'download'} the effect first.`,
    model.value &&
      !ATTACHING_ENGINES.includes(engine) &&
      'With no model to follow, this code leaves out the attachment.',
  ].filter(Boolean);
  return (
    <Dialog title="Use this effect" class="large" onClose={onClose}>
      <Tabs<Engine> label="Engines" names={ENGINES} current={engine} onChange={setEngine} />
      <textarea class="code" aria-label={`Code for ${engine}`} readOnly rows={20} wrap="off" value={code} />
      <footer>
        {warnings.length > 0 && <p class="warning">{warnings.join(' ')}</p>}
        <Button icon={Copy} label="Copy" class="primary" onClick={() => copy(code, 'Code').then(onClose)} />
      </footer>
    </Dialog>
  );
}

export function LinkDialog({ onClose }: { onClose(): void }) {
  const link = linkTo(text.value);
  const missing = missingFromText(lastGood.value);
  return (
    <Dialog title="A link to this effect" onClose={onClose}>
      <p class="message">
        {missing.length === 0 ? 'The whole effect is' : 'The effect’s settings are'} in the link; nothing is uploaded.
        {session.value &&
          ' This address works only on this computer, but the part from “#” on opens in any copy of the editor.'}
        {link.length > LONG_LINK &&
          ` At ${link.length.toLocaleString('en-US')} characters, it may be too long for chat or mail.`}
      </p>
      {missing.length > 0 && (
        <p class="message warning">
          It does not hold {new Intl.ListFormat('en-US', { type: 'disjunction' }).format(missing)}, so it will look
          different elsewhere. An image that you embed does travel with it.
        </p>
      )}
      <input
        class="code"
        aria-label="Link"
        readOnly
        value={link}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <footer>
        <Button icon={Copy} label="Copy" class="primary" onClick={() => copy(link, 'Link').then(onClose)} />
      </footer>
    </Dialog>
  );
}
