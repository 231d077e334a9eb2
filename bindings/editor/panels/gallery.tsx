import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { Scene, WebGLRenderer } from 'three';
import { ParticleView } from '../../engines/three/index.js';
import type { EffectDefinition } from '../../index.js';
import * as presets from '../../presets/index.js';
import { openDefinition } from '../files/effect-file.js';
import { Dialog } from '../ui/dialog.js';
import { Rig } from '../viewport/cameras.js';
import { needsMotion, usualFlight } from '../viewport/flight.js';
import { createLights } from '../viewport/lights.js';
import { BACKGROUNDS } from '../viewport/preview.js';
import { type Survey, survey } from '../viewport/survey.js';

const [WIDTH, HEIGHT] = [320, 220];
const PRESETS: readonly [string, EffectDefinition][] = Object.entries(presets);

const pictures = signal<Readonly<Record<string, string>>>({});

export function Gallery({ onClose }: { onClose(): void }) {
  useEffect(() => {
    const closed = new AbortController();
    // Without WebGL there are no pictures, and the viewport has said why.
    drawPictures(closed.signal).catch(() => {});
    return () => closed.abort();
  }, []);

  return (
    <Dialog title="Presets" class="large" onClose={onClose}>
      <div class="gallery">
        {PRESETS.map(([name, preset]) => (
          <button
            key={name}
            type="button"
            onClick={() => {
              onClose();
              openDefinition(preset, `${name}.json`);
            }}
          >
            <span class="picture">{pictures.value[name] && <img src={pictures.value[name]} alt="" />}</span>
            {preset.name ?? name}
          </button>
        ))}
      </div>
    </Dialog>
  );
}

/** From the presets themselves, one at a time, so that the page stays quick and no picture can go out of date. */
async function drawPictures(closed: AbortSignal): Promise<void> {
  const missing = PRESETS.filter(([name]) => !pictures.peek()[name]);
  if (missing.length === 0) return;
  const renderer = new WebGLRenderer();
  renderer.setSize(WIDTH, HEIGHT);
  renderer.setClearColor(BACKGROUNDS.dark);
  for (const [name, preset] of missing) {
    await new Promise((resolve) => setTimeout(resolve));
    if (closed.aborted) break;
    const { world, box } = surveyInMotion(preset);
    const view = new ParticleView(world);
    const rig = new Rig(preset.dimensions === 2);
    rig.frame(box, 0.85);
    rig.project(WIDTH / HEIGHT);
    renderer.render(new Scene().add(view, ...createLights()), rig.camera);
    pictures.value = { ...pictures.peek(), [name]: renderer.domElement.toDataURL() };
    view.dispose();
    world.dispose();
  }
  renderer.dispose();
  renderer.forceContextLoss();
}

function surveyInMotion(preset: EffectDefinition): Survey {
  const still = survey(preset);
  if (!still.world.effects[0].emitters.some(({ settings }) => needsMotion(settings))) return still;
  still.world.dispose();
  return survey(preset, usualFlight(preset.dimensions === 2));
}
