import { Canvas, useFrame } from '@react-three/fiber';
import { ParticleWorld } from 'motes';
import { explosion, fire } from 'motes/presets';
import { Effect, Particles, useOneShot } from 'motes/r3f';
import { StrictMode, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { showStats } from './gallery/frame.js';

function Torch(props) {
  const [hot, setHot] = useState(false);
  const explode = useOneShot(explosion);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a mesh is no element of the page.
    <mesh
      {...props}
      onPointerOver={() => setHot(true)}
      onPointerOut={() => setHot(false)}
      onClick={(event) => explode({ position: event.point })}
    >
      <cylinderGeometry args={[0.3, 0.1, 1]} />
      <meshBasicMaterial color="#4a2c18" />
      <Effect definition={fire} position={[0, 0.6, 0]} sizeScale={hot ? 1.5 : 1} />
    </mesh>
  );
}

function Carousel() {
  const wheel = useRef();
  useFrame((_, elapsed) => wheel.current.rotateY(elapsed / 2));
  return (
    <group ref={wheel} position={[0, -1.5, 0]}>
      <Torch position={[1.5, 0, 0]} />
      <Torch position={[-1.5, 0, 0]} />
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
