// The grid and the ground: one sheet that follows the camera, with cells that suit any scale.
import { DoubleSide, Mesh, PlaneGeometry, ShaderMaterial, type Vector3 } from 'three';

const VERTEX = /* glsl */ `
uniform bool isFlat;
varying vec2 place;
varying vec2 fromCenter;
void main() {
  vec4 point = modelMatrix * vec4(position, 1.0);
  place = isFlat ? point.xy : point.xz;
  fromCenter = position.xy;
  gl_Position = projectionMatrix * viewMatrix * point;
}`;

const FRAGMENT = /* glsl */ `
uniform bool isFlat;
uniform float cell, fineness, grid, ground, strength;
varying vec2 place;
varying vec2 fromCenter;

float lines(float size) {
  vec2 pixel = fwidth(place / size);
  vec2 away = abs(fract(place / size - 0.5) - 0.5) / pixel;
  return (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.05, 0.3, max(pixel.x, pixel.y)));
}

void main() {
  vec2 axes = 1.0 - min(abs(place) / fwidth(place), 1.0);
  vec4 color = vec4(0.55, 0.6, 0.72, 1.0) * (0.085 * ground + grid * max(0.13 * fineness * lines(cell), (0.13 + 0.07 * fineness) * lines(10.0 * cell)));
  color = mix(color, 0.5 * vec4(0.94, 0.42, 0.42, 1.0), axes.y * grid);
  color = mix(color, 0.5 * (isFlat ? vec4(0.5, 0.82, 0.48, 1.0) : vec4(0.42, 0.65, 1.0, 1.0)), axes.x * grid);
  gl_FragColor = min(color * strength, 1.0) * (isFlat ? 1.0 : 1.0 - smoothstep(0.05, 1.0, length(fromCenter)));
}`;

export class Floor extends Mesh<PlaneGeometry, ShaderMaterial> {
  constructor() {
    const uniforms = Object.fromEntries(
      ['isFlat', 'cell', 'fineness', 'grid', 'ground', 'strength'].map((name) => [name, { value: 0 }]),
    );
    const settings = {
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    };
    super(
      new PlaneGeometry(2, 2),
      new ShaderMaterial({ uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT, ...settings }),
    );
    this.renderOrder = -1;
  }

  /** `reach` is about how much of the world is in view. Returns the width of the smallest cell that shows clearly. */
  fit(
    target: Vector3,
    reach: number,
    { isFlat, grid, ground, strength }: { isFlat: boolean; grid: boolean; ground: boolean; strength: number },
  ): number {
    const level = Math.log10(reach / 4);
    const cell = 10 ** Math.floor(level);
    const values = {
      isFlat,
      cell,
      fineness: Math.min(2.5 * (1 - (level - Math.floor(level))), 1),
      grid,
      strength,
      ground: ground && !isFlat,
    };
    for (const [name, value] of Object.entries(values)) this.material.uniforms[name].value = Number(value);
    this.visible = grid || values.ground;
    this.rotation.x = isFlat ? 0 : -Math.PI / 2;
    this.position.set(target.x, isFlat ? target.y : 0, isFlat ? 0 : target.z);
    this.scale.setScalar(reach * (isFlat ? 8 : 2));
    return values.fineness > 0.5 ? cell : 10 * cell;
  }
}
