import { ChevronDown, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { errors } from '../model/document.js';
import { isWithin, type Path, pathText } from '../model/json.js';
import { isCopyKey, type reorderable } from '../ui/gestures.js';

interface CardProps {
  readonly title: string;
  /** The settings that it holds, whose errors mark it. */
  readonly paths: readonly Path[];
  readonly tip?: string;
  /** Colours its edge. */
  readonly stage?: string;
  readonly badge?: string;
  readonly isOff?: boolean;
  readonly startsClosed?: boolean;
  readonly actions?: ComponentChildren;
  readonly reorder?: ReturnType<typeof reorderable>;
  readonly children: ComponentChildren;
  onCopy?(): void;
  /** The focus has come into it. */
  onEnter?(): void;
}

export function Card({
  title,
  paths,
  tip,
  stage,
  badge,
  isOff,
  startsClosed,
  actions,
  reorder,
  children,
  onCopy,
  onEnter,
}: CardProps) {
  const [open, setOpen] = useState(!startsClosed);
  const hasError = errors.value.some((fault) => paths.some((path) => isWithin(fault.path, pathText(path))));
  return (
    <section
      class={`card ${isOff ? 'off' : ''}`}
      aria-label={title}
      data-stage={stage}
      onFocusIn={onEnter}
      {...reorder?.target}
    >
      <header>
        <button
          type="button"
          class="card-title"
          aria-expanded={open}
          data-tip={tip && `${title}\n${tip}`}
          onClick={() => setOpen(!open)}
          {...reorder?.handle}
          onKeyDown={(event) => (isCopyKey(event) ? onCopy?.() : reorder?.handle.onKeyDown(event))}
        >
          <ChevronDown size={14} />
          <span>{title}</span>
          {badge && <span class="badge">{badge}</span>}
          {hasError && <TriangleAlert size={13} class="error" aria-label="has an error" />}
        </button>
        {actions}
      </header>
      {open && <div class="card-body">{children}</div>}
    </section>
  );
}
