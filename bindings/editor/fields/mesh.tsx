import { Box, FolderOpen } from 'lucide-preact';
import { useEffect, useRef } from 'preact/hooks';
import { Euler, Triangle, Vector3 } from 'three';
import { isObject } from '../../core/checks/json.js';
import { SOLID_NAMES } from '../../core/definition/pose-fields.js';
import { checkEffect, type RenderSettings } from '../../index.js';
import { trianglesOf } from '../../render/solids.js';
import { chooseFiles } from '../files/browser.js';
import { isModelFile, loadGltfFiles } from '../files/gltf.js';
import { verticesOf } from '../files/vertices.js';
import { text } from '../model/document.js';
import { notifyFailure } from '../model/notices.js';
import { Button } from '../ui/buttons.js';
import { Popover } from '../ui/popover.js';
import { TextInput } from '../ui/text-input.js';
import type { ControlProps } from './forms.js';
import { BuiltInTiles, builtInTitle } from './tiles.js';

const SOLIDS = SOLID_NAMES.map((name) => `builtin:${name}`);
const SIZE = 88;
const TURN = new Euler(0.45, 0.6, 0);
const LIGHT = new Vector3(-0.4, 0.7, 0.6).normalize();

export function MeshPicker({ value = SOLIDS[0], onChange }: ControlProps) {
  const name = typeof value === 'string' && !SOLIDS.includes(value) ? value : undefined;

  async function openGltf() {
    const files = await chooseFiles('.glb,.gltf,.bin,image/*');
    if (files.length === 0) return;
    const main = files.find(isModelFile);
    try {
      if (!main) throw new Error('Choose a .glb file, or a .gltf file together with its .bin.');
      onChange(verticesOf((await loadGltfFiles(main, files)).scene));
    } catch (failure) {
      notifyFailure(`${(main ?? files[0]).name} cannot be a particle`, failure, () => text.value);
    }
  }

  return (
    <div class="textures">
      <Popover
        placement="left"
        trigger={(attributes) => (
          <button type="button" class="texture" aria-label="Choose a mesh" {...attributes}>
            {name === undefined ? <MeshPicture mesh={value} /> : <Box size={18} />}
          </button>
        )}
      >
        {(close) => {
          const choose = (mesh: unknown) => {
            close();
            onChange(mesh);
          };
          return (
            <div class="choices">
              <BuiltInTiles
                names={SOLIDS}
                current={value}
                picture={(each) => <MeshPicture mesh={each} />}
                onChoose={choose}
              />
              <TextInput
                label="Mesh name"
                placeholder="A name in your view’s meshes"
                value={name ?? ''}
                onCommit={(typed) => choose(typed.trim() || undefined)}
              />
              <Button
                icon={FolderOpen}
                label="From a glTF file…"
                onClick={() => {
                  close();
                  void openGltf();
                }}
              />
            </div>
          );
        }}
      </Popover>
      <span class="caption">{name ?? captionOf(value)}</span>
    </div>
  );
}

function captionOf(mesh: unknown): string {
  if (typeof mesh === 'string') return builtInTitle(mesh);
  const count = (list: unknown) => (Array.isArray(list) ? list.length / 3 : undefined);
  const triangles = isObject(mesh) ? (count(mesh.indices) ?? (count(mesh.positions) ?? 0) / 3) : 0;
  return `${Math.floor(triangles).toLocaleString('en-US')} triangles`;
}

function MeshPicture({ mesh }: { mesh: unknown }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = canvas.current?.getContext('2d', { willReadFrequently: true });
    context?.clearRect(0, 0, SIZE, SIZE);
    const isSound = checkEffect({ emitters: [{ render: { mode: 'mesh', mesh } }] }).effect;
    if (context && isSound) paint(context, mesh as NonNullable<RenderSettings['mesh']>);
  }, [mesh]);
  return <canvas ref={canvas} class="picture" width={SIZE} height={SIZE} />;
}

/** Far faces first, each lit by its own normal. */
function paint(context: CanvasRenderingContext2D, mesh: NonNullable<RenderSettings['mesh']>): void {
  const faces = trianglesOf(mesh).map((corners) =>
    corners.map(({ position }) => new Vector3(...position).applyEuler(TURN)),
  );
  const reach = faces.flat().reduce((most, { x, y }) => Math.max(most, Math.abs(x), Math.abs(y)), 1e-9);
  const depthOf = ([a, b, c]: Vector3[]) => a.z + b.z + c.z;
  for (const [a, b, c] of faces.sort((one, other) => depthOf(one) - depthOf(other))) {
    const normal = new Triangle(a, b, c).getNormal(new Vector3());
    const light = Math.max(normal.dot(LIGHT) * Math.sign(normal.z), 0);
    context.fillStyle = `hsl(222 20% ${30 + 58 * light}%)`;
    context.strokeStyle = context.fillStyle;
    context.beginPath();
    for (const { x, y } of [a, b, c])
      context.lineTo(SIZE * (0.5 + (0.45 * x) / reach), SIZE * (0.5 - (0.45 * y) / reach));
    context.closePath();
    context.fill();
    context.stroke();
  }
}
