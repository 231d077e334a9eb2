import DefaultTheme from 'vitepress/theme';
import Gallery from './gallery.vue';
import Hero from './hero.vue';
import PresetPlayer from './preset-player.vue';
import './style.css';

export default {
  extends: DefaultTheme,
  enhanceApp({ app }) {
    for (const [name, component] of Object.entries({ Gallery, Hero, PresetPlayer })) app.component(name, component);
  },
};
