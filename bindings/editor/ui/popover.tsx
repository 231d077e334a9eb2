import { autoUpdate, computePosition, flip, offset, type Placement, shift, size } from '@floating-ui/dom';
import { Check, type LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';

interface PopoverProps {
  /** Draws the button that opens it, which must take these attributes. */
  trigger(attributes: { popovertarget: string; 'aria-expanded': boolean }): ComponentChildren;
  children(close: () => void): ComponentChildren;
  readonly placement?: Placement;
}

/** The browser's own popover, which closes on Escape or a click outside and gives the focus back. */
export function Popover({ trigger, children, placement = 'bottom-end' }: PopoverProps) {
  const id = useId();
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);

  useLayoutEffect(() => {
    const element = panel.current;
    const anchor = element?.previousElementSibling;
    if (!open || !element || !anchor) return undefined;
    const fit = size({
      padding: 8,
      apply: ({ availableHeight }) => void element.style.setProperty('max-height', `${availableHeight}px`),
    });
    const middleware = [offset(4), flip({ padding: 8 }), shift({ padding: 8 }), fit];
    const stop = autoUpdate(anchor, element, async () => {
      const { x, y } = await computePosition(anchor, element, { placement, middleware, strategy: 'fixed' });
      Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
    });
    element.querySelector<HTMLElement>('input, button:enabled')?.focus({ preventScroll: true });
    return stop;
  }, [open, placement]);

  return (
    <>
      {trigger({ popovertarget: id, 'aria-expanded': open })}
      <div id={id} ref={panel} popover="auto" class="popover" onToggle={(event) => setOpen(event.newState === 'open')}>
        {open && children(() => panel.current?.hidePopover())}
      </div>
    </>
  );
}

export interface MenuItem {
  readonly label: string;
  readonly icon?: LucideIcon;
  readonly checked?: boolean;
  readonly disabled?: boolean;
  /** It has a line above it. */
  readonly startsGroup?: boolean;
  run(): void;
}

export function Menu({ trigger, items }: Pick<PopoverProps, 'trigger'> & { items: readonly MenuItem[] }) {
  return (
    <Popover trigger={trigger}>
      {(close) => (
        <div role="menu" class="menu" onKeyDown={moveFocusWithArrows}>
          {items.map(({ label, icon: Icon, checked, disabled, startsGroup, run }) => (
            <button
              key={label}
              type="button"
              {...(checked === undefined ? { role: 'menuitem' } : { role: 'menuitemradio', 'aria-checked': checked })}
              class={startsGroup ? 'starts-group' : undefined}
              disabled={disabled}
              onClick={() => {
                close();
                run();
              }}
            >
              {Icon && <Icon size={14} />}
              <span>{label}</span>
              {checked && <Check size={14} />}
            </button>
          ))}
        </div>
      )}
    </Popover>
  );
}

export function moveFocusWithArrows(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  event.stopPropagation();
  const stops = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>('input, button:enabled')];
  stops.at((stops.indexOf(event.target as HTMLElement) + step) % stops.length)?.focus();
}
