import { type CollisionProvider, defineModule } from '../../index.js';
import { pluginsIn } from '../../protocol/plugin-exports.js';
import { plugins } from '../model/document.js';
import { notifyFailure } from '../model/notices.js';

/** Registers the modules that the files export, and returns their collision providers. One bad file stops no other. */
export async function loadPlugins(urls: readonly string[]): Promise<CollisionProvider[]> {
  const providers = new Set<CollisionProvider>();
  for (const url of urls) {
    try {
      const { modules, providers: found } = pluginsIn(await import(url));
      for (const provider of found) providers.add(provider);
      for (const module of modules.map((each) => defineModule(each))) {
        if (!plugins.value.some(({ type }) => type === module.type)) plugins.value = [...plugins.value, module];
      }
    } catch (cause) {
      notifyFailure(`The plugin ${decodeURIComponent(url.split('/').at(-1) ?? '')} did not load`, cause);
    }
  }
  return [...providers];
}
