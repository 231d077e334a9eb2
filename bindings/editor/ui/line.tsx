import type { ComponentChildren } from 'preact';

/** A labelled row, for a control that is not one of the effect's settings. */
export function Line({
  label,
  tip,
  children,
}: {
  label: string;
  tip: string | undefined;
  children: ComponentChildren;
}) {
  return (
    <div class="row" data-tip={`${label}\n${tip}`}>
      <span class="label">{label}</span>
      <div class="control">{children}</div>
    </div>
  );
}
