#pragma once

#include <Compositor/OgreCompositorManager2.h>
#include <Compositor/OgreCompositorShadowNode.h>
#include <Compositor/Pass/PassQuad/OgreCompositorPassQuadDef.h>
#include <Compositor/Pass/PassScene/OgreCompositorPassSceneDef.h>
#include <OgreDepthBuffer.h>

#include "level.hpp"

namespace peer {

using namespace Ogre;

// K shadow maps in atlases, points first and then spots, split as the level's lights are.
// The split is fixed because OGRE compiles new shaders for each count of points and spots.
// The maps are OGRE's "static shadow maps", so that one can be kept from frame to frame.
class Shadows {
 public:
  int points = 0, spots = 0;
  size_t redrawn = 0;

  Shadows(const Level& level, int k) : level_(level), lastBounds_(level_.movingItems.size()) {
    const int all = int(level_.lights.size());
    int allPoints = 0;
    for (const LevelLight& l : level_.lights) allPoints += l.light->getType() == Light::LT_POINT;
    k = std::min(k, all);
    // Each takes 192 bytes of HlmsPbs's fixed 16 KiB pass buffer, which a release build overruns in silence.
    if (k > 83) throw std::runtime_error("OGRE-Next 2.3 holds at most 83 shadow-casting lights");
    points = k ? (k * allPoints + all / 2) / all : 0;
    spots = k - points;
    slots_.assign(k, -1);
  }

  void define(CompositorManager2* compositor, uint32 size, float normalBias) const {
    // An atlas has at most 8x8 tiles: OGRE 2.3 prints tile coordinates into its shaders without
    // leading zeros, so 0.0625 is read as 0.625. A point light's dual paraboloid takes two tiles.
    const int tiles = 2 * points + spots, side = tiles <= 4 ? 2 : tiles <= 16 ? 4 : 8;
    const auto tileOf = [&](int slot) { return slot < points ? 2 * slot : points + slot; };
    const auto atlasOf = [&](int tile) { return "atlas" + std::to_string(tile / (side * side)); };
    CompositorShadowNodeDef* def = compositor->addShadowNodeDefinition("shadows");
    def->setNumLocalTextureDefinitions(tiles / (side * side) + 2);
    for (int tile = 0; tile < tiles; tile += side * side) {
      auto* atlas = def->addTextureDefinition(atlasOf(tile));
      atlas->width = atlas->height = side * size;
      atlas->format = atlas->depthBufferFormat = PFG_D32_FLOAT;
      atlas->depthBufferId = DepthBuffer::POOL_NON_SHAREABLE;
      atlas->textureFlags &= ~uint32(TextureFlags::DiscardableContent);
      def->addRenderTextureView(atlasOf(tile))->setForTextureDefinition(atlasOf(tile), atlas);
    }
    auto* cube = def->addTextureDefinition("cube");
    cube->width = cube->height = size;
    cube->depthOrSlices = 6;
    cube->textureType = TextureTypes::TypeCube;
    cube->format = PFG_R32_FLOAT;
    cube->depthBufferFormat = PFG_D32_FLOAT;
    def->addRenderTextureView("cube")->setForTextureDefinition("cube", cube);

    def->setNumShadowTextureDefinitions(slots_.size());
    for (int i = 0; i < int(slots_.size()); ++i) {
      const int tile = tileOf(i);
      auto* map = def->addShadowTextureDefinition(i, 0, atlasOf(tile),
                                                  Vector2(Real(tile % side), Real(tile / side % side)) / Real(side),
                                                  Vector2(i < points ? 2 : 1, 1) / Real(side), 0);
      map->shadowMapTechnique = SHADOWMAP_UNIFORM;
      map->normalOffsetBias = normalBias;
    }
    def->setNumTargetPass(7 * points + 2 * spots);
    for (int i = 0; i < int(slots_.size()); ++i) {
      auto pass = [&](const std::string& target, uint32 face, CompositorPassType type) {
        CompositorTargetDef* t = def->addTargetPass(target, face);
        t->setShadowMapSupportedLightTypes(1U << (i < points ? Light::LT_POINT : Light::LT_SPOTLIGHT));
        t->setNumPasses(1);
        CompositorPassDef* p = t->addPass(type);
        p->mShadowMapIdx = i;
        p->mIncludeOverlays = false;
        p->setAllStoreActions(StoreAction::Store);
        return p;
      };
      for (uint32 face = 0; i < points && face < 6; ++face) {
        auto* p = static_cast<CompositorPassSceneDef*>(pass("cube", face, PASS_SCENE));
        p->setAllLoadActions(LoadAction::Clear);
        p->setAllClearColours(ColourValue(0, 0, 0, 0));  // Far, in reversed depth.
        p->mStoreActionDepth = p->mStoreActionStencil = StoreAction::DontCare;
        p->mCameraCubemapReorient = true;
      }
      auto* quad = static_cast<CompositorPassQuadDef*>(pass(atlasOf(tileOf(i)), 0, PASS_QUAD));
      quad->mMaterialName = i < points ? "Ogre/DPSM/CubeToDpsm" : "Peer/ClearTile";
      if (i < points)
        quad->addQuadTextureSource(0, "cube");
      else
        pass(atlasOf(tileOf(i)), 0, PASS_SCENE);
    }
  }

  // Gives the maps to the nearest lights in view. Needs an up-to-date scene graph.
  void update(CompositorShadowNode* node, bool cached) {
    std::vector<Aabb> changed;
    for (size_t i = 0; i < lastBounds_.size(); ++i) {
      const Aabb now = level_.movingItems[i]->getWorldAabb();
      changed.push_back(now);
      changed.back().merge(lastBounds_[i]);
      lastBounds_[i] = now;
    }
    const Vector3 eye = level_.camera->getDerivedPosition();
    for (const bool point : {true, false}) {
      const int first = point ? 0 : points, count = point ? points : spots;
      std::vector<std::tuple<bool, Real, int>> ranked;  // out of view, distance, light
      for (int i = 0; i < int(level_.lights.size()); ++i) {
        const Light* l = level_.lights[i].light;
        if ((l->getType() == Light::LT_POINT) != point) continue;
        const Vector3 p = l->getParentNode()->_getDerivedPosition();
        ranked.emplace_back(!level_.camera->isVisible(Sphere(p, l->getAttenuationRange())), p.squaredDistance(eye), i);
      }
      std::partial_sort(ranked.begin(), ranked.begin() + count, ranked.end());
      std::vector<bool> unplaced(level_.lights.size());
      for (int i = 0; i < count; ++i) unplaced[std::get<2>(ranked[i])] = true;
      std::vector<int> vacant;
      for (int s = first; s < first + count; ++s) {
        if (slots_[s] >= 0 && unplaced[slots_[s]]) {
          unplaced[slots_[s]] = false;
          const LevelLight& l = level_.lights[slots_[s]];
          const auto inReach = [&](const Aabb& b) {
            return b.intersects(l.light->getWorldAabb()) &&
                   b.distance(l.light->getParentNode()->_getDerivedPosition()) < l.light->getAttenuationRange();
          };
          if (!cached || l.moves || std::any_of(changed.begin(), changed.end(), inReach)) redraw(node, s);
        } else {
          if (slots_[s] >= 0) level_.lights[slots_[s]].light->setCastShadows(false);
          vacant.push_back(s);
        }
      }
      for (int i = 0; i < count; ++i) {
        const int light = std::get<2>(ranked[i]);
        if (!unplaced[light]) continue;
        const int s = vacant.back();
        vacant.pop_back();
        slots_[s] = light;
        level_.lights[light].light->setCastShadows(true);
        node->setLightFixedToShadowMap(s, level_.lights[light].light);
        redraw(node, s);
      }
    }
  }

 private:
  const Level& level_;
  std::vector<int> slots_;
  std::vector<Aabb> lastBounds_;
  void redraw(CompositorShadowNode* node, int slot) {
    node->setStaticShadowMapDirty(slot, false);
    ++redrawn;
  }
};

}  // namespace peer
