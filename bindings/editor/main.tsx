import { effect } from '@preact/signals';
import { render } from 'preact';
import { hasChanges } from './actions/open-and-save.js';
import { App } from './app.js';
import { openFirstModel } from './attachment/model.js';
import { effectFile, openFirstEffect } from './files/effect-file.js';
import { loadPlugins } from './files/plugins.js';
import { loadSession, session } from './files/server.js';
import { notifyFailure } from './model/notices.js';
import { installShortcuts } from './shortcuts.js';
import { installTooltips } from './ui/tooltips.js';
import { startPlayer, world } from './viewport/player.js';

async function start(): Promise<void> {
  await loadSession().catch((cause) => notifyFailure('The file could not be opened', cause));
  for (const provider of await loadPlugins(session.value?.plugins ?? [])) world.addCollisionProvider(provider);
  await openFirstEffect();
  startPlayer();
  render(<App />, document.getElementById('app') as HTMLElement);
  installShortcuts();
  installTooltips();
  effect(() => {
    document.title = `${hasChanges.value ? '• ' : ''}${effectFile.name.value} – Motes`;
  });
  await openFirstModel();
}

void start();
