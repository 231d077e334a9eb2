// A strip: three links between four points. The geometry's `corner` has y across the strip, and x numbers its vertices.
//
// A link that faces the camera is a quad, mitred to its neighbours where they turn gently. At a sharper turn it ends
// square, and a fan rounds the outside of the joint. The link from one strip's tail to the next one's head is not drawn,
// and its quad becomes a disc at that head, which opens as the strip is seen end on.
import { attribute, type Geometry } from '../buffers.js';
import type { Look } from '../look.js';
import type { Kind } from './kind.js';
import { type Code, inBoth, type Language, local, type ShaderFunction, type ValueType } from './language.js';

/** `corner.x` is 8 times the link, plus the vertex's role: the link's start, its end, the fan's centre, then its rim. */
const ROLES = 8;
export const FAN_TRIANGLES = 3;

/** The cosine of the sharpest turn that is mitred. */
export const GENTLE_TURN = 0.7;

/** The cosines, between a strip and the line of sight, at which its head's disc starts to open and is open. */
export const END_ON = [0.9, 0.99] as const;

/** Both languages read this, once `vec3 a =` has become `var a: vec3f =`. */
function code(text: string): Code {
  return inBoth((language: Language) =>
    text.replace(/^( *)(float|vec[234]) (\w+) =/gm, (_, indent, type, name) => {
      return `${indent}${local(name, type as ValueType, language)} =`;
    }),
  );
}

/** Statements that declare `link`, `role` and, for each name, its value at the link: the first of three choices or a later one. */
function choose(values: Record<string, readonly [type: ValueType, ...choices: string[]]>): string {
  const all = Object.entries(values);
  const assign = (link: number) => all.map(([name, choices]) => `${name} = ${choices[1 + link]};`).join(' ');
  return `
  float link = floor(corner.x / ${ROLES}.0);
  float role = corner.x - ${ROLES}.0 * link;
  ${all.map(([name, [type, first]]) => `${type} ${name} = ${first};`).join('\n  ')}
  if (link > 1.5) { ${assign(2)} } else if (link > 0.5) { ${assign(1)} }`;
}

const from = (stream: string, first: number) =>
  ['vec4', `${stream}${first}`, `${stream}${first + 1}`, `${stream}${first + 2}`] as const;

/** u at the link's start and end. */
const US = ['vec2', 'stripU.xy', 'stripU.yz', 'stripU.zw'] as const;

/** The unit vector that `way` seems to be from along `ray`, or else `otherwise`. */
const SEEN: ShaderFunction = {
  name: 'motesSeen',
  parameters: { way: 'vec3', ray: 'vec3', otherwise: 'vec3' },
  returns: 'vec3',
  body: code(`
  vec3 seen = way - ray * dot(way, ray);
  if (dot(seen, seen) > 1e-10 * dot(way, way) + 1e-30) { return normalize(seen); }
  return otherwise;`),
};

const FACING = code(`${choose({
  us: US,
  a: from('stripPoints', 0),
  b: from('stripPoints', 1),
  before: ['vec4', 'stripNeighbors0', 'stripPoints0', 'stripPoints1'],
  after: ['vec4', 'stripPoints2', 'stripPoints3', 'stripNeighbors1'],
})}
  vec4 point = b;
  vec3 incoming = b.xyz - a.xyz;
  vec3 outgoing = after.xyz - b.xyz;
  float u = us.y;
  if (us.x >= 1.0) {
    if (role > 1.5 || u > 0.0) { return vec3(0.0); }
  } else if (role < 0.5) {
    point = a;
    outgoing = incoming;
    incoming = a.xyz - before.xyz;
    u = us.x;
  }
  if (u <= 0.0) { incoming = outgoing; }
  if (u >= 1.0) { outgoing = incoming; }
  incoming = (toView * vec4(incoming, 0.0)).xyz;
  outgoing = (toView * vec4(outgoing, 0.0)).xyz;
  vec3 center = (toView * vec4(point.xyz, 1.0)).xyz;
  float width = point.w * length(toView[0].xyz);
  vec3 ray = vec3(0.0, 0.0, forwardZ);
  if (projection[2][3] != 0.0) { ray = normalize(center); }
  vec3 level = motesSeen(vec3(1.0, 0.0, 0.0), ray, vec3(0.0, 1.0, 0.0));
  vec3 first = motesSeen(incoming, ray, motesSeen(outgoing, ray, level));
  vec3 second = motesSeen(outgoing, ray, first);
  vec3 firstSide = cross(ray, first) * forwardZ;
  vec3 secondSide = cross(ray, second) * forwardZ;
  if (us.x >= 1.0) {
    float endOn = smoothstep(${END_ON.join(', ')}, abs(dot(outgoing, ray)) / max(length(outgoing), 1e-15));
    return center + (second * (role - 0.5) + secondSide * corner.y) * width * endOn;
  }
  float turn = dot(first, second);
  if (turn > ${GENTLE_TURN}) {
    if (role > 1.5) { return center; }
    return center + (firstSide + secondSide) * (corner.y * width / (1.0 + turn));
  }
  if (role < 0.5) { return center + secondSide * corner.y * width; }
  if (role < 1.5) { return center + firstSide * corner.y * width; }
  float angle = acos(max(turn, -1.0)) * (role - 3.0) / ${FAN_TRIANGLES}.0;
  if (dot(firstSide, second) > 0.0) { firstSide = -firstSide; }
  return center + (firstSide * cos(angle) + first * sin(angle)) * corner.y * width;`);

/** Four edges in three attributes, since WebGL has no room for another. */
const EDGES = [
  'stripAcross0.xyz',
  'vec3(stripAcross0.w, stripAcross1.xy)',
  'vec3(stripAcross1.zw, stripAcross2.x)',
  'stripAcross2.yzw',
];

const SPANNING = code(`${choose({
  us: US,
  point: from('stripPoints', 0),
  across: ['vec3', EDGES[0], EDGES[1], EDGES[2]],
  b: from('stripPoints', 1),
  acrossB: ['vec3', EDGES[1], EDGES[2], EDGES[3]],
})}
  if (us.x >= 1.0) { return vec3(0.0); }
  if (role > 0.5) { point = b; across = acrossB; }
  return (toView * vec4(point.xyz - across * corner.y, 1.0)).xyz;`);

const spansEdge = ({ streams }: Look) => streams.includes('stripAcross');

function geometry(look: Look): Geometry {
  const corners: number[] = [];
  const indices: number[] = [];
  for (let link = 0; link < 3; link++) {
    const [first, x] = [corners.length / 2, ROLES * link];
    corners.push(x, -0.5, x + 1, -0.5, x, 0.5, x + 1, 0.5);
    indices.push(...[0, 1, 2, 2, 1, 3].map((index) => first + index));
    if (spansEdge(look)) continue;
    corners.push(x + 2, 0, x + 3, 0.5);
    for (let i = 0; i < FAN_TRIANGLES; i++) {
      corners.push(x + 4 + i, 0.5);
      indices.push(first + 4, first + 5 + i, first + 6 + i);
    }
  }
  // WebGPU takes 16-bit indices only in pairs.
  if (indices.length % 2 > 0) indices.push(0, 0, 0);
  return { type: 'float32', width: 2, attributes: [attribute('corner', 2)], array: new Float32Array(corners), indices };
}

export const strip: Kind = {
  geometry,

  helpers: () => [SEEN],

  position: (look) => (spansEdge(look) ? SPANNING : FACING),

  color: () =>
    code(`${choose({ us: US, color: from('stripColors', 0), next: from('stripColors', 1) })}
  if (role > 0.5 || us.x >= 1.0) { color = next; }
  `),

  place(look) {
    // With no texture, an edge is solid along its line of particles, and fades across.
    const soft = spansEdge(look) ? '0.0, 0.25 - 0.5 * corner.y' : 'step(1.0, us.x) * (role - 0.5), corner.y';
    return code(`${choose({ us: US })}
  float u = us.y;
  if (role < 0.5 && us.x < 1.0) { u = us.x; }
  return vec4(${look.textures.length > 0 ? 'vec2(u, 0.5 - corner.y) / sheet.xy' : soft}, 0.0, 0.0);`);
  },
};
