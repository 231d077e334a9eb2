// VitePress's settings. Paths are from the folder that pages.js fills.
import { readFileSync } from 'node:fs';
import { slug } from 'github-slugger';
import { defineConfig } from 'vitepress';
import { presetScenes } from './gallery.js';
import { manualSidebar } from './navigation.js';
import { linkOnSite } from './pages.js';
import { ENTRY_POINTS } from './reference.js';

const icon = readFileSync('bindings/editor/icon.svg', 'utf8');

export default defineConfig({
  title: 'Motes',
  description: 'Fast particle effects for the web and Node.',
  base: './',
  outDir: '../site',
  appearance: 'force-dark',
  head: [['link', { rel: 'icon', href: `data:image/svg+xml,${encodeURIComponent(icon)}` }]],
  markdown: {
    // The manual is written for GitHub: its anchors must match, and braces are only text.
    anchor: { slugify: (heading) => slug(heading) },
    attrs: false,
    config(markdown) {
      markdown.core.ruler.push('listings', ({ tokens, env }) => {
        for (const token of tokens.flatMap(({ children }) => children ?? []))
          if (token.type === 'link_open')
            token.attrSet('href', linkOnSite(env.relativePath, token.attrGet('href') ?? ''));
      });
    },
  },
  transformPageData({ frontmatter }) {
    if (frontmatter.playsPresets) frontmatter.presets = presetScenes();
  },
  vite: { build: { chunkSizeWarningLimit: 2000 } },
  themeConfig: {
    logo: { src: '/editor/icon.svg', alt: '' },
    nav: [
      { text: 'Manual', link: '/README.md', activeMatch: '^/(docs/|README)' },
      { text: 'Presets', link: '/presets.md' },
      { text: 'Gallery', link: '/examples/' },
      { text: 'Editor', link: '/editor/', target: '_self', noIcon: true },
      { text: 'Reference', link: '/reference/', activeMatch: '^/reference/' },
    ],
    sidebar: {
      '/': manualSidebar(),
      '/reference/': [
        { text: 'Entry points', items: ENTRY_POINTS.map(({ name }) => ({ text: name, link: `/reference/${name}/` })) },
      ],
    },
    outline: [2, 3],
    search: {
      provider: 'local',
      options: {
        detailedView: true,
        // A guide is a better first answer than a signature.
        miniSearch: { searchOptions: { boostDocument: (id) => (id.includes('reference/') ? 0.3 : 1) } },
      },
    },
  },
});
