import { openText } from './effect-file.js';

export async function openEffectText(text: string, name: string): Promise<void> {
  openText(text, name);
}
