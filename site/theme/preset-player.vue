<script setup>
import { useData, withBase } from 'vitepress';
import { VPButton } from 'vitepress/theme';
import { computed, onMounted, ref, watch } from 'vue';
import { picture } from './pictures.js';

/** With `strip`, the choices are one row, and the page's address does not follow them. */
const { strip } = defineProps({ strip: Boolean });
const { presets } = useData().frontmatter.value;

const chosen = ref(presets[0]);
const isPlaying = ref(false);
const loadedScene = ref();
const editorHash = ref('');
const frame = ref();
const scene = computed(() => withBase(`/examples/${chosen.value.scene}.html`));
const pictureOf = ({ name }) => picture(`presets/${name}.jpg`);

onMounted(() => {
  chosen.value = presets.find(({ name }) => `#${name}` === location.hash) ?? presets[0];
  isPlaying.value = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  watch(chosen, linkToEditor, { immediate: true });
});

async function linkToEditor() {
  const [definitions, { linkTo }] = await Promise.all([
    import('../../dist/presets.js'),
    import('../../bindings/editor/files/link.ts'),
  ]);
  editorHash.value = new URL(linkTo(JSON.stringify(definitions[chosen.value.name], null, 2))).hash;
}

function choose(preset) {
  if (preset.scene !== chosen.value.scene) loadedScene.value = undefined;
  chosen.value = preset;
  isPlaying.value = true;
  if (!strip) history.replaceState(history.state, '', `#${preset.name}`);
  if (loadedScene.value) showChosen();
  frame.value?.scrollIntoView({ block: 'nearest' });
}

/** Setting the frame's `src` instead would add to the history. */
function showChosen() {
  frame.value.contentWindow.location.replace(`${scene.value}#${chosen.value.name}`);
}

function embed({ target: { contentWindow } }) {
  contentWindow.document.documentElement.classList.add('embedded');
  // The wheel scrolls the page, and does not zoom the scene.
  contentWindow.addEventListener('wheel', (event) => event.stopPropagation(), { capture: true });
  loadedScene.value = scene.value;
  showChosen();
}
</script>

<template>
  <div class="player" :class="{ strip }">
    <div class="main">
      <div class="stage">
        <img :src="pictureOf(chosen)" alt="" />
        <iframe
          v-if="isPlaying"
          ref="frame"
          :key="scene"
          :src="scene"
          :class="{ loaded: loadedScene }"
          :title="`The preset ${chosen.name}, playing`"
          loading="lazy"
          @load="embed"
        />
        <VPButton v-else text="Play" @click="isPlaying = true" />
      </div>
      <div class="caption">
        <code>import { {{ chosen.name }} } from 'motes/presets';</code>
        <a class="pill" :href="withBase('/editor/index.html') + editorHash" target="_self">Open in the editor</a>
      </div>
    </div>
    <div class="choices">
      <button v-for="preset in presets" :key="preset.name" type="button" :aria-pressed="preset.name === chosen.name" @click="choose(preset)">
        <img :src="pictureOf(preset)" alt="" loading="lazy" />
        {{ preset.name }}
      </button>
    </div>
  </div>
</template>

<style scoped>
.player {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 16px;
  margin-top: 20px;
}
.stage {
  position: relative;
  display: grid;
  place-items: center;
  height: min(68vh, 600px, 110vw);
  overflow: hidden;
  border: 1px solid var(--vp-c-divider);
  border-radius: 12px;
  background: #050608;
}
.stage img,
iframe {
  position: absolute;
  width: 100%;
  height: 100%;
  border: 0;
  object-fit: contain;
  scroll-margin-top: 80px;
}
iframe:not(.loaded) {
  opacity: 0;
}
.stage button {
  position: relative;
}
.caption {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: space-between;
  gap: 8px;
  margin-top: 12px;
}
.choices {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(82px, 1fr));
  align-content: start;
  gap: 6px 8px;
}
.strip .choices {
  grid-template-columns: none;
  grid-auto-flow: column;
  grid-auto-columns: 110px;
  overflow-x: auto;
}
.choices button {
  color: var(--vp-c-text-2);
  font-size: 12px;
}
.choices img {
  width: 100%;
  aspect-ratio: 4 / 3;
  border: 2px solid var(--vp-c-divider);
}
.choices :is(:hover, [aria-pressed="true"]) {
  color: var(--vp-c-brand-1);
}
.choices :is(:hover, [aria-pressed="true"]) img {
  border-color: var(--vp-c-brand-1);
}
@media (width >= 960px) {
  .player:not(.strip) {
    grid-template-columns: minmax(0, 1fr) 370px;
  }
}
</style>
