// Every setting of a ParticleSystem that the importer reads, or knows to change nothing here. A later Unity may add others.
import { moduleOf, type System } from './system.js';

const MODULES: Readonly<Record<string, string>> = {
  Initial: `startLifetime startSpeed startColor startSize startSizeY startSizeZ startRotationX startRotationY startRotation
    randomizeRotationDirection gravitySource maxNumParticles customEmitterVelocity size3D rotation3D gravityModifier inheritVelocity`,
  Shape: `type angle length boxThickness radiusThickness donutRadius m_Position m_Rotation m_Scale placementMode radius arc
    m_MeshMaterialIndex m_MeshNormalOffset m_MeshSpawn m_Mesh m_MeshRenderer m_SkinnedMeshRenderer m_Sprite m_SpriteRenderer
    m_UseMeshMaterialIndex m_UseMeshColors alignToDirection m_Texture m_TextureClipChannel m_TextureClipThreshold
    m_TextureUVChannel m_TextureColorAffectsParticles m_TextureAlphaAffectsParticles m_TextureBilinearFiltering m_MeshScale
    randomDirectionAmount sphericalDirectionAmount randomPositionAmount boxX boxY boxZ randomDirection`,
  Emission: `rateOverTime rateOverDistance m_BurstCount m_Bursts m_Type rate cnt0 cnt1 cnt2 cnt3 cntmax0 cntmax1 cntmax2
    cntmax3 time0 time1 time2 time3`,
  Size: 'curve y z separateAxes',
  Rotation: 'x y curve separateAxes',
  Color: 'gradient',
  UV: `mode timeMode fps frameOverTime startFrame speedRange tilesX tilesY animationType rowIndex cycles uvChannelMask rowMode
    randomRow sprites flipU flipV`,
  Velocity:
    'x y z orbitalX orbitalY orbitalZ orbitalOffsetX orbitalOffsetY orbitalOffsetZ radial speedModifier inWorldSpace',
  InheritVelocity: 'm_Mode m_Curve',
  LifetimeByEmitterSpeed: 'm_Curve m_Range',
  Force: 'x y z inWorldSpace randomizePerFrame',
  ClampVelocity:
    'x y z magnitude separateAxis inWorldSpace multiplyDragByParticleSize multiplyDragByParticleVelocity dampen drag',
  Noise: `strength strengthY strengthZ separateAxes frequency damping octaves octaveMultiplier octaveScale quality scrollSpeed
    remap remapY remapZ remapEnabled positionAmount rotationAmount sizeAmount`,
  SizeBySpeed: 'curve y z range separateAxes',
  RotationBySpeed: 'x y curve separateAxes range',
  ColorBySpeed: 'gradient range',
  Collision: `type collisionMode colliderForce multiplyColliderForceByParticleSize multiplyColliderForceByParticleSpeed
    multiplyColliderForceByCollisionAngle m_Planes plane0 plane1 plane2 plane3 plane4 plane5 m_Dampen m_Bounce dampen bounce
    m_EnergyLossOnCollision energyLossOnCollision minKillSpeed maxKillSpeed radiusScale particleRadius collidesWith
    maxCollisionShapes quality voxelSize collisionMessages collidesWithDynamic interiorCollisions`,
  Sub: 'subEmitters subEmitterBirth subEmitterBirth1 subEmitterCollision subEmitterCollision1 subEmitterDeath subEmitterDeath1',
  Trail: `mode ratio lifetime minVertexDistance textureMode textureScale ribbonCount shadowBias worldSpace dieWithParticles
    sizeAffectsWidth sizeAffectsLifetime inheritParticleColor generateLightingData splitSubEmitterRibbons
    attachRibbonsToTransform colorOverLifetime widthOverTrail colorOverTrail`,
};

/** With the modules that are left out whole. */
const SYSTEM = `m_ObjectHideFlags m_CorrespondingSourceObject m_PrefabInstance m_PrefabAsset m_PrefabParentObject m_PrefabInternal
  m_GameObject lengthInSec simulationSpeed speed stopAction cullingMode ringBufferMode ringBufferLoopRange emitterVelocityMode
  looping prewarm playOnAwake useUnscaledTime autoRandomSeed useRigidbodyForVelocity startDelay moveWithTransform
  moveWithCustomTransform scalingMode randomSeed ExternalForcesModule TriggerModule LightsModule CustomDataModule`;

export function warnOfUnknownKeys({ source }: System): void {
  const modules = Object.entries(MODULES).map(([name, keys]) => [`${name}Module`, keys]);
  const lists = [
    { holder: source, keys: `${SYSTEM} ${modules.map(([name]) => name).join(' ')}` },
    ...modules.map(([name, keys]) => ({ holder: moduleOf(source, name), keys })),
  ];
  for (const { holder, keys } of lists) {
    const known = new Set(['serializedVersion', 'enabled', ...keys.split(/\s+/)]);
    for (const [key, value] of Object.entries(holder?.value ?? {}))
      if (!known.has(key) && value?.enabled !== '0')
        holder?.get(key).drop('this is not a setting that Motes knows, so it is left out.');
  }
}
