import { useFrame, useThree } from '@react-three/fiber';
import { createElement, type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import { ParticleWorld, type WorldOptions } from '../../index.js';
import { checkView } from '../../render/arguments.js';
import { FrameDemand } from '../../render/frame-demand.js';
import { ParticleView, type ParticleViewOptions } from '../three/index.js';
import { useLifetime } from './lifetime.js';
import { Stage, StageContext } from './stage.js';

/** The props of {@link Particles}. The rest are its view's options, which are read when it mounts, but for `textures`. */
export interface ParticlesProps extends ParticleViewOptions {
  /** A world of your own, which it updates but never disposes of. By default, it makes one. */
  readonly world?: ParticleWorld;
  /** For the world that it makes. Read once. */
  readonly options?: WorldOptions;
  /** While true, it draws the world but does not update it. */
  readonly paused?: boolean;
  /** For `WebGPURenderer`, the `ParticleView` of `motes/three/webgpu`. Read once. */
  readonly view?: typeof ParticleView;
  /** The part of the scene that may hold an `Effect` or use the hooks. */
  readonly children?: ReactNode;
}

/**
 * Updates and draws a world, for every `<Effect>` and hook inside it.
 *
 * @example
 * <Canvas>
 *   <Particles>
 *     <Effect definition={fire} position={[0, 1, 0]} />
 *   </Particles>
 * </Canvas>
 */
export function Particles(props: ParticlesProps): ReactElement {
  const { world: given, options, paused = false, view: View = ParticleView, children, ...viewOptions } = props;
  // The view keeps this object, and looks in it for each texture.
  const [kept] = useState(viewOptions);
  const createStage = () => {
    // It is never disposed of, since React may mount the same state again. A dropped world is collected.
    const world = given ?? new ParticleWorld({ onWarning: viewOptions.onWarning, ...options });
    checkView(world, kept);
    return { given, stage: new Stage(world, () => new View(world, kept)) };
  };
  const [current, setCurrent] = useState(createStage);
  if (current.given !== given) setCurrent(createStage());
  const { stage } = current;

  const invalidate = useThree((state) => state.invalidate);
  const demand = useRef<FrameDemand | undefined>(undefined);
  // Not a layout effect, which Suspense would undo while it shows a fallback.
  useLifetime(stage, () => {
    stage.open();
    return () => stage.close();
  });
  useEffect(() => {
    const frames = new FrameDemand(stage.world, () => invalidate());
    demand.current = frames;
    return () => {
      frames.dispose();
      demand.current = undefined;
    };
  }, [stage, invalidate]);
  useEffect(() => {
    Object.assign(kept, { textures: viewOptions.textures });
    invalidate();
  });
  useFrame((_, elapsed) => {
    if (paused || stage.world.disposed) demand.current?.rest();
    else demand.current?.update(elapsed);
  });

  const root = createElement('primitive', { key: stage.root.uuid, object: stage.root });
  return createElement(StageContext.Provider, { value: stage }, root, children);
}
