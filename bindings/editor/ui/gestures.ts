// Dragging, for handles and for the order of a list.
import { afterRender } from './after-render.js';

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** Where the pointer is in an element, from 0 to 1 across and down. */
export function shareOf(element: Element, { clientX, clientY }: MouseEvent): [x: number, y: number] {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}

/** Follows the pointer until it is released. A click that barely moves is not a drag. */
export function drag(start: PointerEvent, onMove: (event: PointerEvent) => void, onEnd?: () => void): void {
  if (start.button !== 0) return;
  const ended = new AbortController();
  const options = { signal: ended.signal };
  let isDragging = false;
  const move = (event: PointerEvent) => {
    isDragging ||= Math.abs(event.clientX - start.clientX) + Math.abs(event.clientY - start.clientY) > 2;
    if (isDragging) onMove(event);
  };
  const end = () => {
    ended.abort();
    onEnd?.();
  };
  window.addEventListener('pointermove', move, options);
  window.addEventListener('pointerup', end, options);
  window.addEventListener('pointercancel', end, options);
}

let carried: { list: string; index: number } | undefined;

/** Attributes for a list entry, and for its handle, that move it by dragging or by Alt with the up and down arrows. */
export function reorderable(list: string, index: number, move: (from: number, to: number) => void) {
  const mark = (event: DragEvent, on: boolean) => (event.currentTarget as Element).toggleAttribute('data-drop', on);
  return {
    handle: {
      draggable: true,
      onDragStart(event: DragEvent) {
        carried = { list, index };
        event.dataTransfer?.setData('application/x-motes-entry', list);
      },
      onDragEnd() {
        carried = undefined;
      },
      onKeyDown(event: KeyboardEvent) {
        const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
        if (!event.altKey || !step) return;
        event.preventDefault();
        move(index, index + step);
        // Moving an element in the page takes its focus away.
        afterRender(() => (event.target as HTMLElement).focus());
      },
    },
    target: {
      onDragOver(event: DragEvent) {
        if (carried?.list !== list) return;
        event.preventDefault();
        mark(event, carried.index !== index);
      },
      onDragLeave: (event: DragEvent) => mark(event, false),
      onDrop(event: DragEvent) {
        mark(event, false);
        if (carried?.list === list) move(carried.index, index);
      },
    },
  };
}

export const isCopyKey = ({ ctrlKey, metaKey, key }: KeyboardEvent) =>
  (ctrlKey || metaKey) && key.toLowerCase() === 'c';

/** How far an arrow key moves a handle: one step right or up, and ten with Shift. The key is then used up. */
export function arrowSteps(event: KeyboardEvent): number | undefined {
  const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
  if (step) event.preventDefault();
  return step && step * (event.shiftKey ? 10 : 1);
}
