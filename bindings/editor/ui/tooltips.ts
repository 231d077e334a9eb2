// One tooltip for the whole page. It shows the `data-tip` of whatever the pointer or the keyboard rests on.
import { computePosition, flip, offset, shift } from '@floating-ui/dom';

const DELAY_MS = 450;

export function installTooltips(): void {
  const tooltip = Object.assign(document.createElement('div'), {
    className: 'tooltip',
    role: 'tooltip',
    popover: 'manual',
  });
  document.body.append(tooltip);
  let timer = 0;
  let current: HTMLElement | undefined;

  let isByKeyboard = false;

  function hide() {
    clearTimeout(timer);
    tooltip.togglePopover(false);
  }

  function act({ type }: Event) {
    isByKeyboard = type === 'keydown';
    hide();
  }

  async function show(anchor: HTMLElement) {
    if (!anchor.isConnected) return;
    tooltip.textContent = anchor.dataset.tip ?? '';
    tooltip.togglePopover(true);
    // A field's tip sits beside the inspector, where it covers no control.
    const placement = anchor.matches('.row, .card-title') ? 'left' : 'bottom';
    const middleware = [offset(placement === 'left' ? 16 : 6), flip(), shift({ padding: 8 })];
    const { x, y } = await computePosition(anchor, tooltip, { placement, middleware, strategy: 'fixed' });
    Object.assign(tooltip.style, { left: `${x}px`, top: `${y}px` });
  }

  function rest({ target, type }: Event) {
    if (!(target instanceof Element) || (type === 'focusin' && !isByKeyboard)) return;
    const anchor = target.closest<HTMLElement>('[data-tip], .popover') ?? undefined;
    if (anchor === current && type !== 'focusin') return;
    hide();
    current = anchor;
    if (anchor?.dataset.tip) timer = window.setTimeout(() => show(anchor), DELAY_MS);
  }

  for (const type of ['pointerover', 'focusin']) document.addEventListener(type, rest);
  for (const type of ['pointerdown', 'keydown', 'wheel'])
    document.addEventListener(type, act, { capture: true, passive: true });
}
