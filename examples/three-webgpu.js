import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/three/webgpu';
import { bloom } from 'three/addons/tsl/display/BloomNode.js';
import { pass } from 'three/tsl';
import { RenderPipeline, WebGPURenderer } from 'three/webgpu';
import { playPresets } from './gallery/showroom.js';
import { buildScenery } from './gallery/three-scenery.js';
import { createStage } from './gallery/three-stage.js';

const renderer = new WebGPURenderer({ antialias: true });
const stage = createStage(renderer);
const picture = pass(stage.scene, stage.camera).getTextureNode();
const pipeline = new RenderPipeline(renderer, picture.add(bloom(picture, 0.25, 0.4, 1)));

const world = new ParticleWorld();
stage.scene.add(new ParticleView(world));
stage.play(playPresets(world, stage, buildScenery(renderer, stage.scene, 10)), () => pipeline.render());
