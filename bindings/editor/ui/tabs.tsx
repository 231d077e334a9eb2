interface TabsProps<Name extends string> {
  readonly label: string;
  readonly names: readonly Name[];
  readonly current: Name;
  onChange(name: Name): void;
}

export function Tabs<Name extends string>({ label, names, current, onChange }: TabsProps<Name>) {
  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowRight: 1, ArrowLeft: names.length - 1 }[event.key];
    if (!step) return;
    const index = (names.indexOf(current) + step) % names.length;
    onChange(names[index]);
    ((event.currentTarget as Element).children[index] as HTMLElement).focus();
  }

  return (
    <div role="tablist" class="tabs" aria-label={label} onKeyDown={onKeyDown}>
      {names.map((name) => (
        <button key={name} type="button" role="tab" aria-selected={name === current} onClick={() => onChange(name)}>
          {name}
        </button>
      ))}
    </div>
  );
}
