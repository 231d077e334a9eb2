import type { ComponentChildren } from 'preact';
import { useErrorBoundary, useRef } from 'preact/hooks';
import { text } from '../model/document.js';

/** Keeps a panel that fails on some odd file from taking the page with it. It tries again after the next edit. */
export function Guarded({ children }: { children: ComponentChildren }) {
  const failedOn = useRef<string | undefined>(undefined);
  useErrorBoundary((error) => {
    failedOn.current = text.peek();
    reportError(error);
  });
  return failedOn.current === text.value ? <p class="hint">This cannot be shown. Undo, or edit the JSON.</p> : children;
}
