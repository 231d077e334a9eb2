import type { LucideIcon } from 'lucide-preact';
import type { ButtonHTMLAttributes } from 'preact';

export type ButtonAttributes = Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'icon' | 'label' | 'class'>;

interface ButtonProps extends ButtonAttributes {
  readonly icon?: LucideIcon;
  readonly label: string;
  /** The tooltip, where it says more than the label. */
  readonly tip?: string;
  readonly class?: string;
}

export function Button({ icon: Icon, label, tip, class: extra = '', ...rest }: ButtonProps) {
  return (
    <button type="button" class={`button ${extra}`} data-tip={tip} {...rest}>
      {Icon && <Icon size={15} />}
      <span>{label}</span>
    </button>
  );
}

export function IconButton({ icon: Icon, label, tip = label, class: extra = '', ...rest }: ButtonProps) {
  return (
    <button type="button" class={`icon-button ${extra}`} aria-label={label} data-tip={tip} {...rest}>
      {Icon && <Icon size={15} />}
    </button>
  );
}

export function Switch({ label, on, onChange }: { label: string; on: boolean; onChange(on: boolean): void }) {
  return (
    <button
      type="button"
      role="switch"
      class="switch"
      aria-label={label}
      aria-checked={on}
      onClick={() => onChange(!on)}
    />
  );
}
