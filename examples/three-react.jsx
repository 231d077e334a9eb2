import { Canvas, useFrame, useThree } from '@react-three/fiber';
import { ParticleWorld } from 'motes';
import { fire } from 'motes/presets';
import { ParticleView } from 'motes/three';
import { createContext, StrictMode, useContext, useEffect, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { showStats } from './gallery/frame.js';

const ViewContext = createContext();

function Particles({ world, children }) {
  const scene = useThree((state) => state.scene);
  const [view, setView] = useState();
  useEffect(() => {
    const view = new ParticleView(world);
    scene.add(view);
    setView(view);
    return () => view.dispose();
  }, [world, scene]);
  useFrame((_, elapsed) => world.update(elapsed));
  return view && <ViewContext value={view}>{children}</ViewContext>;
}

function Effect({ definition, ...props }) {
  const view = useContext(ViewContext);
  const anchor = useRef();
  useEffect(() => {
    const effect = view.attach(view.world.add(definition), anchor.current);
    return () => effect.dispose();
  }, [view, definition]);
  return <group ref={anchor} {...props} />;
}

function Carousel() {
  const wheel = useRef();
  // A priority below 0 runs before the world's update, so the flames do not trail by a frame.
  useFrame((_, elapsed) => wheel.current.rotateY(elapsed), -1);
  return (
    <group ref={wheel} position={[0, -1, 0]}>
      <Effect definition={fire} position={[1.5, 0, 0]} />
      <Effect definition={fire} position={[-1.5, 0, 0]} />
    </group>
  );
}

const world = new ParticleWorld();
createRoot(document.body.appendChild(document.createElement('div'))).render(
  <StrictMode>
    <Canvas flat style={{ height: '100vh' }}>
      <Particles world={world}>
        <Carousel />
      </Particles>
    </Canvas>
  </StrictMode>,
);
showStats(world);
