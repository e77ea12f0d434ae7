#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace sconce {

/// The GPU's time in one pass of a frame.
struct PassTime {
  std::string_view name = {};  ///< Valid for the life of the program.
  double milliseconds = 0;
};

/// What one frame cost and held.
struct Statistics {
  double cpuMs = 0;                   ///< In View::draw, without waiting for the GPU.
  double gpuMs = 0;                   ///< From the first pass to the last.
  std::vector<PassTime> passes = {};  ///< GPU time, in the order of the frame.

  std::uint32_t drawCalls = 0;       ///< An indirect call counts as one.
  std::uint32_t instancesDrawn = 0;  ///< For the camera, after culling. Shadows are not counted.
  std::uint32_t trianglesDrawn =
      0;  ///< Of those instances, at their levels of detail, after their clusters are culled.
  std::uint32_t instancesUploaded = 0;  ///< Records sent to the GPU: 0 if nothing has changed.
  std::uint32_t lightsUploaded = 0;     ///< Likewise.
  std::uint32_t gpuAllocations = 0;     ///< Buffers and images made for this frame: 0 in a steady one.
  double gpuMemoryMb = 0;               ///< Held by the renderer and all its views.

  std::uint32_t lightsVisible = 0;  ///< Lights that reach a visible pixel, apart from faint, sampled ones.
  std::uint32_t lightsDropped = 0;  ///< Lights in view that `lighting=fixed16` had no slot for.

  std::uint32_t lightsShadowed = 0;          ///< Visible lights that have a shadow.
  std::uint32_t lightsOverShadowBudget = 0;  ///< Visible lights that had no room for a page, and were traced.
  std::uint32_t shadowFacesRequested = 0;    ///< Cube faces and clipmap levels in which pixels need a page.
  std::uint32_t shadowFacesDrawn = 0;        ///< Those in which a page was drawn.
  std::uint32_t shadowPagesRequested = 0;    ///< Squares of the atlas that visible pixels read.
  std::uint32_t shadowPagesDrawn = 0;        ///< Those that the cache did not have up to date.
  std::uint32_t shadowPagesDrawnInFull = 0;  ///< Of those drawn: the rest took their static depth from the cache.
  float shadowAtlasUse = 0;                  ///< The share of the atlas that this frame reads, from 0 to 1.
  float shadowShrink = 0;  ///< The LOD bias that fits shadows to the budget: the mean over the shadowed lights.

  std::uint32_t glassFragments = 0;         ///< Pixels of glass and blended surfaces, counting each layer.
  std::uint32_t glassFragmentsDropped = 0;  ///< Always 0: see `glassFragmentsMerged`.

  std::uint32_t debugLines = 0;  ///< Drawn, with those of the debug views.
  /// Debug lines, labels and overlay triangles that were not finite, or beyond a frame's limit.
  std::uint32_t shapesSkipped = 0;

  float meteredLuminance = 0;  ///< Nits.
  float exposureEv100 = 0;     ///< In force, whether metered or set.

  std::uint32_t trianglesDrawnInCompute = 0;  ///< Of `trianglesDrawn`; the GPU's own rasteriser drew the rest.
  std::uint32_t texturesDropped = 0;          ///< Textures in use that the device has no room for. They are left out.

  std::uint32_t shadowRays = 0;       ///< Queued by opaque pixels, where a light's shadow map is not conclusive.
  std::uint32_t clustersDropped = 0;  ///< Visible groups of 32 triangles that found no room. Later frames have more.

  float textureMemoryMb = 0;          ///< Of `gpuMemoryMb`: what counts against the texture budget.
  std::uint32_t texturesReduced = 0;  ///< Textures that lack their finest levels, to fit that budget.
  std::uint32_t meshesDropped = 0;    ///< Meshes that the device's largest buffers have no room for. They are left out.

  std::uint32_t giRays = 0;   ///< Of the gather, reflections and the cache, without those that they spawn.
  std::uint32_t giCells = 0;  ///< In the irradiance cache.
  float giCoarseness = 0;     ///< How many times the cells' size is doubled, to fit the cache.

  std::uint32_t fogCoarseness = 0;      ///< The most fog rays that split one list of lights among them, or 0.
  std::uint32_t fogVolumesDropped = 0;  ///< In view, beyond the nearest 256.

  /// What waits for its turn under Settings::uploadBudgetMb. A material waits for its textures.
  std::uint32_t meshesPending = 0, materialsPending = 0, effectsPending = 0, instancesPending = 0;
  float uploadBudgetUse = 0;  ///< The share of that budget that this frame took. 0 if there is none.

  float renderScale = 1;                   ///< The share of each side that was drawn.
  std::uint32_t glassFragmentsMerged = 0;  ///< Of `glassFragments`: far layers that share one, for want of room.

  std::uint32_t particlesDrawn = 0;      ///< Alive and in view.
  std::uint32_t particlesDropped = 0;    ///< Of emitters in view, and left out to keep to a budget.
  std::uint32_t particleCoarseness = 0;  ///< How many times the spacing of their light probes is doubled, to fit.
  std::uint32_t decalsDrawn = 0;         ///< In view, and not hidden.
  std::uint32_t decalsDropped = 0;       ///< The oldest of the scene, beyond Settings::maxDecals.

  float fallbackMemoryMb = 0;  ///< Of `gpuMemoryMb`: what lies in slower memory, since the GPU's own was full.
};

}  // namespace sconce
