import { ImageOff, ImagePlus, Plus, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { urlOf } from '../../core/definition/textures.js';
import { BUILT_IN_SPRITES, namesBuiltIn } from '../../render/sprites/built-in.js';
import { chooseFiles, readAsDataUrl } from '../files/browser.js';
import { lastGood } from '../model/document.js';
import { notifyFailure } from '../model/notices.js';
import { Button, IconButton } from '../ui/buttons.js';
import { Popover } from '../ui/popover.js';
import { TextInput } from '../ui/text-input.js';
import type { ControlProps } from './forms.js';
import { SpritePicture } from './sprite-picture.js';
import { BuiltInTiles, builtInTitle } from './tiles.js';

/** One texture, or a list of them for particles to pick from. */
export function TexturePicker({ value, onChange, takesMany }: ControlProps & { takesMany?: boolean }) {
  const urls = [value ?? []].flat().map((url) => (typeof url === 'string' ? url : JSON.stringify(url)));
  const shownUrls = urls.map((url) => urlOf(url, lastGood.value.textures));
  function put(index: number, chosen: readonly string[]) {
    const next = [...urls.slice(0, index), ...chosen, ...urls.slice(index + 1)];
    onChange(takesMany && next.length > 1 ? next : next[0]);
  }

  return (
    <div class="textures">
      {(urls.length > 0 ? urls : [undefined]).map((url, index) => (
        <Popover
          key={index}
          placement="left"
          trigger={(attributes) => (
            <button type="button" class="texture" aria-label={`Choose texture ${index + 1}`} {...attributes}>
              <Thumbnail key={url} url={shownUrls[index]} />
            </button>
          )}
        >
          {(close) => <Choices url={url} close={close} onChoose={(chosen) => put(index, chosen)} />}
        </Popover>
      ))}
      {urls.length <= 1 && <span class="caption">{captionOf(shownUrls[0])}</span>}
      {takesMany && urls.length > 0 && (
        <Popover
          placement="left"
          trigger={(attributes) => (
            <IconButton
              icon={Plus}
              label="Add a texture"
              tip="Add a texture: each particle picks one"
              {...attributes}
            />
          )}
        >
          {(close) => <Choices url={undefined} close={close} onChoose={(chosen) => put(urls.length, chosen)} />}
        </Popover>
      )}
    </div>
  );
}

function captionOf(url: string | undefined): string {
  if (url === undefined) return 'None';
  return url.startsWith('data:') ? 'Embedded' : namesBuiltIn(url) ? builtInTitle(url) : url;
}

function Thumbnail({ url }: { url: string | undefined }) {
  const [failed, setFailed] = useState(false);
  if (url === undefined) return <span class="soft-disc" />;
  if (BUILT_IN_SPRITES.includes(url)) return <SpritePicture name={url} />;
  return failed || namesBuiltIn(url) ? (
    <ImageOff size={16} />
  ) : (
    <img src={url} alt="" onError={() => setFailed(true)} />
  );
}

function Choices({ url, close, onChoose }: { url: string | undefined; close(): void; onChoose(urls: string[]): void }) {
  function choose(...urls: string[]) {
    close();
    onChoose(urls);
  }

  async function upload() {
    try {
      const files = await chooseFiles('image/*');
      if (files.length > 0) choose(...(await Promise.all(files.map(readAsDataUrl))));
    } catch (cause) {
      notifyFailure('The image could not be read', cause);
    }
  }

  return (
    <div class="choices">
      <BuiltInTiles
        names={BUILT_IN_SPRITES}
        current={url}
        picture={(name) => <SpritePicture name={name} />}
        onChoose={choose}
      />
      <TextInput
        label="Texture URL or name"
        placeholder="URL or name"
        value={url && /^(data|builtin):/.test(url) ? '' : (url ?? '')}
        onCommit={(text) => (text.trim() ? choose(text.trim()) : choose())}
      />
      <Button icon={ImagePlus} label="Embed an image…" onClick={upload} />
      {url !== undefined && <Button icon={Trash2} label="Remove" onClick={() => choose()} />}
    </div>
  );
}
