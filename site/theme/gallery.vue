<script setup>
import { withBase } from 'vitepress';
import { nameOf, PAGES } from '../../examples/gallery/pages.js';
import { picture } from './pictures.js';

const PICTURES = {
  Battle: 'battle.jpg',
  Presets: 'presets/portal.jpg',
  Galaxy: 'galaxy.jpg',
  Shooter: 'three-shooter.png',
  WebGPU: 'presets/magic.jpg',
  Rewards: 'presets/confetti.jpg',
  Rain: 'pixi-rain.png',
  'First rocket': 'presets/plume.jpg',
  'React Three Fiber': 'presets/sparks.jpg',
};

const scenes = [...new Set(PAGES.map(({ title }) => title))].map((title) => ({
  title,
  image: picture(PICTURES[title] ?? 'presets/fire.jpg'),
  pages: PAGES.filter((page) => page.title === title),
}));
const addressOf = (page) => withBase(`/examples/${nameOf(page)}.html`);
</script>

<template>
  <div class="scenes">
    <article v-for="{ title, image, pages } in scenes" :key="title">
      <a :href="addressOf(pages[0])" target="_self"><img :src="image" :alt="`Play ${title}`" loading="lazy" /></a>
      <h3>{{ title }}</h3>
      <p>{{ pages[0].description }}</p>
      <footer>
        <span v-for="page in pages" :key="page.file">
          <a class="pill" :href="addressOf(page)" target="_self">{{ page.engine }}</a>
          <a :href="withBase(`/source/examples/${nameOf(page)}.html`)">source</a>
        </span>
      </footer>
    </article>
  </div>
</template>

<style scoped>
.scenes {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr));
  gap: 20px;
  margin-top: 28px;
}
article {
  display: flex;
  flex-direction: column;
  overflow: hidden;
  border: 1px solid var(--vp-c-divider);
  border-radius: 12px;
  background: var(--vp-c-bg-soft);
}
article img {
  width: 100%;
  aspect-ratio: 16 / 9;
  object-fit: cover;
  border-radius: 0;
}
article h3 {
  margin: 14px 16px 0;
}
article p {
  flex: 1;
  margin: 4px 16px;
  color: var(--vp-c-text-2);
  font-size: 14px;
  line-height: 1.5;
}
footer {
  display: flex;
  flex-wrap: wrap;
  gap: 8px 14px;
  padding: 10px 16px 16px;
  font-size: 13px;
}
footer .pill + a {
  margin-left: 6px;
  color: var(--vp-c-text-2);
}
</style>
