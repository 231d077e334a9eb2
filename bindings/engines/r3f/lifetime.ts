import { useEffect, useRef } from 'react';

interface Life {
  readonly owner: object;
  end: (() => void) | undefined;
  isMounted: boolean;
}

/**
 * As `useEffect(begin, [owner])`, but it lasts through an unmount that is undone at once. Strict Mode does that to a new
 * component, and React 19's also to each that Suspense shows again.
 */
export function useLifetime(owner: object, begin: () => () => void): void {
  const kept = useRef<Life | undefined>(undefined);
  // biome-ignore lint/correctness/useExhaustiveDependencies: only another owner begins another life.
  useEffect(() => {
    if (kept.current?.owner !== owner || !kept.current.end) kept.current = { owner, end: begin(), isMounted: true };
    const life = kept.current;
    life.isMounted = true;
    return () => {
      life.isMounted = false;
      queueMicrotask(() => {
        if (life.isMounted) return;
        life.end?.();
        life.end = undefined;
      });
    };
  }, [owner]);
}
