/**
 * Runs once the present event's changes are drawn, and before the user's next key or press. A timer alone is not
 * enough: a busy browser puts input ahead of timers, so a late move of the focus would undo the user's own.
 */
export function afterRender(action: () => void): void {
  const done = new AbortController();
  function run() {
    if (done.signal.aborted) return;
    done.abort();
    action();
  }
  setTimeout(run);
  for (const type of ['keydown', 'pointerdown'])
    window.addEventListener(type, run, { capture: true, signal: done.signal });
}
