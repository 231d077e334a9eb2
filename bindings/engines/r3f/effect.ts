import { type ThreeElements, useThree } from '@react-three/fiber';
import {
  createElement,
  type ForwardedRef,
  type ForwardRefExoticComponent,
  forwardRef,
  type RefAttributes,
  useEffect,
  useRef,
  useState,
} from 'react';
import { Group } from 'three';
import type { AddOptions, Effect as Playing } from '../../index.js';
import { useLifetime } from './lifetime.js';
import { useStage } from './stage.js';
import { copyOf, type Steering, steer } from './steering.js';

/**
 * The props of {@link Effect}. The rest, such as `position` and `visible`, are those of a `<group>`.
 *
 * A prop that is taken away goes back to its default. `seed`, `inheritScale`, `offscreen`, `maxDistance` and `priority`
 * are read once.
 */
export interface EffectProps
  extends Steering,
    Pick<AddOptions, 'seed' | 'inheritScale' | 'offscreen' | 'maxDistance' | 'priority'>,
    Omit<ThreeElements['group'], 'ref' | 'args'> {
  /** Called when no birth is scheduled and nothing is alive. */
  readonly onFinished?: (effect: Playing) => void;
}

/**
 * Plays a definition at its place in the tree. Its `ref` is the playing effect. Changing a prop never restarts it:
 * change its `key` for that.
 */
export const Effect: ForwardRefExoticComponent<EffectProps & RefAttributes<Playing>> = /* @__PURE__ */ forwardRef(
  function Effect(props: EffectProps, ref: ForwardedRef<Playing>) {
    const { definition, timeScale, paused, emitting, onFinished, ...others } = props;
    const { params, rateScale, speedScale, sizeScale, lifetimeScale, opacity, tint, ...unsteered } = others;
    const { seed, inheritScale, offscreen, maxDistance, priority, ...group } = unsteered;
    const steered = { params, rateScale, speedScale, sizeScale, lifetimeScale, opacity, tint };
    const stage = useStage('<Effect>');
    const invalidate = useThree((state) => state.invalidate);
    const [anchor] = useState(() => new Group());
    const playing = useRef<{ effect: Playing; steering: Steering; onFinished?: typeof onFinished } | undefined>(
      undefined,
    );

    useLifetime(stage, () => {
      const options = { ...steered, seed, inheritScale, offscreen, maxDistance, priority };
      const effect = stage.addAt(anchor, definition, options);
      playing.current = { effect, steering: copyOf({ definition, ...steered }) };
      effect.on('finished', () => playing.current?.onFinished?.(effect));
      return () => effect.dispose();
    });

    useEffect(() => {
      const { current } = playing;
      if (!current || current.effect.disposed) return;
      const steering = copyOf({ definition, timeScale, paused, emitting, ...steered });
      steer(current.effect, current.steering, steering);
      Object.assign(current, { steering, onFinished });
      invalidate();
    });

    // `useImperativeHandle` would run before there is an effect.
    // biome-ignore lint/correctness/useExhaustiveDependencies: another stage means another effect.
    useEffect(() => fill(ref, playing.current?.effect ?? null), [ref, stage]);

    return createElement('primitive', { ...group, object: anchor });
  },
);

/** Returns the function that empties it. */
function fill(ref: ForwardedRef<Playing>, effect: Playing | null): () => void {
  const set =
    typeof ref === 'function' ? ref : (current: Playing | null) => void (ref && Object.assign(ref, { current }));
  const cleanUp: unknown = set(effect);
  return typeof cleanUp === 'function' ? (cleanUp as () => void) : () => void set(null);
}
