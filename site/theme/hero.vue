<script setup>
import { VPButton } from 'vitepress/theme';
import { picture } from './pictures.js';
</script>

<template>
  <section class="hero">
    <img :src="picture('battle.jpg')" alt="A battle of fires, missiles and explosions among buildings" />
    <div class="showcase">
      <h1>A whole battle,<br /><em>in a browser tab</em></h1>
      <p>Motes is a particle library for games on the web. WebAssembly SIMD moves the particles, and your engine draws them.</p>
      <nav>
        <VPButton text="Start the tutorial" href="/docs/tutorial.html" />
        <VPButton text="Play this battle" theme="alt" href="/examples/three-battle.html" target="_self" />
      </nav>
    </div>
  </section>
</template>

<style scoped>
.hero {
  position: relative;
  isolation: isolate;
  display: flex;
  align-items: end;
  min-height: min(82vh, 780px);
}
img {
  position: absolute;
  z-index: -1;
  width: 100%;
  height: 100%;
  object-fit: cover;
  mask-image: linear-gradient(#000 38%, #0003 74%, #0000);
}
.showcase {
  padding-bottom: 8px;
}
h1 {
  color: #fff;
  font-size: clamp(38px, 6vw, 72px);
  font-weight: 800;
  line-height: 1.04;
  letter-spacing: -0.03em;
  text-shadow: 0 2px 24px #000c;
}
em {
  color: var(--vp-c-brand-1);
  font-style: normal;
}
p {
  max-width: 36em;
  margin: 18px 0 24px;
  font-size: clamp(17px, 2vw, 20px);
  line-height: 1.5;
}
nav {
  display: flex;
  flex-wrap: wrap;
  gap: 12px;
}
</style>
