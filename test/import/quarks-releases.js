// Files in the forms that older releases of three.quarks saved, with the settings whose meaning has since changed.
import * as Q from 'three.quarks';
import { askew, between, bezier, burst, constant, rgba, saved, system, vector } from './quarks-files.js';

/** Each release, and a three.js of its day. */
export const RELEASES = { '0.7.3': '0.146.0', '0.8.8': '0.146.0', '0.10.8': '0.156.0', '0.10.18': '0.157.0' };

export const PLAN = { copies: 1, fps: 60, times: [0.15, 0.4, 0.55] };

const ball = (thickness) => ({ shape: new Q.SphereEmitter({ radius: 1, thickness }) });
const acting = (...behaviors) => ({ behaviors });
const EARLY = ['0.7.3', '0.10.8'];

/** The releases, the settings, and any keys that today's classes cannot write. */
const KINDS = {
  'a ball': [[...EARLY, '0.10.18'], ball(1)],
  'a ball thicker than its radius': [['0.7.3'], ball(3)],
  'a shell that falls in': [['0.7.3'], { ...ball(0.3), startSpeed: between(-3, -2) }],
  'a donut': [EARLY, {}, { shape: { type: 'donut', radius: 1, arc: 4, thickness: 0.6, angle: 0.5 } }],
  'a fade': [['0.7.3', '0.8.8'], acting(new Q.ColorOverLife(new Q.ColorRange(rgba(1, 0, 0), rgba(0, 0, 1, 0))))],
  'a pace after a push': [
    ['0.8.8', '0.10.8', '0.10.18'],
    acting(new Q.ApplyForce(vector(0, 1, 0), constant(9)), new Q.SpeedOverLife(bezier(2, 1, 1, 0.3))),
  ],
  'a force over life': [
    ['0.8.8', '0.10.8', '0.10.18'],
    acting(new Q.ForceOverLife(constant(4), bezier(0, 3, 6, 0), constant(0))),
  ],
  'world space': [Object.keys(RELEASES), { worldSpace: true }],
  'the end of a stream': [['0.7.3', '0.8.8'], { duration: 0.1, emissionBursts: [], emissionOverTime: constant(40000) }],
};

function inFormOf(release, settings, keys) {
  const json = saved([system({ emissionBursts: [burst(8000)], ...settings })], askew);
  const { ps } = json.object.children[0];
  for (const key of ['mode', 'spread', 'speed']) delete ps.shape[key];
  ps.version = release.startsWith('0.10') ? '2.0' : release === '0.8.8' ? '1.0' : undefined;
  if (release !== '0.10.18') {
    ps.speedFactor = 0;
    for (const each of ps.emissionBursts) each.count = each.count.value;
  }
  if (ps.version !== '2.0') Object.assign(ps, { material: undefined, texture: 't', blending: 2 });
  Object.assign(ps, keys);
  const pictures = { textures: [{ uuid: 't', image: 'i' }], images: [{ uuid: 'i', url: 'a.png' }] };
  return JSON.parse(JSON.stringify({ ...json, ...pictures }));
}

export const CASES = Object.entries(KINDS).flatMap(([kind, [releases, settings, keys]]) =>
  releases.map((release) => ({ name: `${kind} in ${release}`, release, json: inFormOf(release, settings, keys) })),
);
