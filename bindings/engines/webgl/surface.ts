// The canvas that `play` draws on: its size in the page, and its pixels.

const OVERLAY = 'position:fixed;inset:0;width:100%;height:100%;pointer-events:none;z-index:2147483647';

export function createOverlay(): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  canvas.style.cssText = OVERLAY;
  canvas.ariaHidden = 'true';
  return canvas;
}

/** Gives the canvas a pixel for each of the screen's that it covers. */
export function fitPixels(canvas: HTMLCanvasElement): void {
  const { clientWidth, clientHeight } = canvas;
  const width = Math.round(clientWidth * devicePixelRatio);
  const height = Math.round(clientHeight * devicePixelRatio);
  if (width * height === 0 || (width === canvas.width && height === canvas.height)) return;
  const { width: cssWidth, height: cssHeight } = getComputedStyle(canvas);
  Object.assign(canvas, { width, height });
  // A canvas that takes its size from its pixels would otherwise grow in every frame.
  if (Math.abs(canvas.clientWidth - clientWidth) > 1) canvas.style.width = cssWidth;
  if (Math.abs(canvas.clientHeight - clientHeight) > 1) canvas.style.height = cssHeight;
}

/** In CSS pixels. One that is not laid out has the size of its own. */
export function sizeOf(canvas: HTMLCanvasElement): [width: number, height: number] {
  return [canvas.clientWidth || canvas.width, canvas.clientHeight || canvas.height];
}
