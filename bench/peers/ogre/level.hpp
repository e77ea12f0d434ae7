#pragma once

#include <OgreCamera.h>
#include <OgreItem.h>
#include <OgreSceneManager.h>

#include "assets.hpp"

namespace peer {

using namespace Ogre;

struct LevelLight {
  Light* light;
  bool moves;
};

// Builds the OGRE scene_. Nodes with no animated_ ancestor are SCENE_STATIC.
class Level {
 public:
  std::vector<LevelLight> lights;
  std::vector<Item*> movingItems;
  Camera* camera = nullptr;
  size_t items = 0;

  Level(const tinygltf::Model& model, SceneManager* scene, HlmsPbs* pbs)
      : model_(model),
        scene_(scene),
        assets_(model, pbs, scene->getDestinationRenderSystem()),
        nodes_(model_.nodes.size()),
        animated_(model_.nodes.size()) {
    for (const auto& animation : model_.animations)
      for (const auto& c : animation.channels)
        if (c.target_path != "weights") animated_.at(c.target_node) = true;
    for (int root : model_.scenes.at(std::max(model_.defaultScene, 0)).nodes) addNode(root, nullptr, false);
    for (const auto& animation : model_.animations)
      for (const auto& c : animation.channels) {
        if (c.target_path == "weights" || !nodes_[c.target_node]) continue;
        const auto& s = animation.samplers.at(c.sampler);
        if (s.interpolation == "CUBICSPLINE") throw std::runtime_error("CUBICSPLINE is not supported");
        channels_.push_back({nodes_[c.target_node], c.target_path[0], s.interpolation == "STEP",
                             readAccessor(model_, s.input), readAccessor(model_, s.output)});
      }
    if (!camera) throw std::runtime_error("the file has no perspective camera");
    scene_->getDestinationRenderSystem()->getTextureGpuManager()->waitForStreamingCompletion();
  }
  void setTime(double t) {
    for (const Channel& c : channels_) c.apply(t);
  }

 private:
  void addLight(const tinygltf::Light& in, SceneNode* node, bool moves) {
    if (in.type == "directional") throw std::runtime_error("directional lights are not supported");
    Light* l = scene_->createLight();
    node->attachObject(l);
    const Vector3 c = in.color.size() == 3 ? vec3(in.color.data()) : Vector3::UNIT_SCALE;
    l->setDiffuseColour(c.x, c.y, c.z);
    l->setSpecularColour(c.x, c.y, c.z);
    // OGRE's falloff is 1 / (0.5 + q d^2): with a large q, power I*q gives glTF's I / d^2.
    const Real q = 1000, range = in.range > 0 ? Real(in.range) : 1000;
    l->setPowerScale(Real(in.intensity) * q);
    l->setType(in.type == "spot" ? Light::LT_SPOTLIGHT : Light::LT_POINT);
    if (in.type == "spot")  // Falloff 2 is glTF's squared ramp.
      l->setSpotlightRange(Radian(2 * Real(in.spot.innerConeAngle)), Radian(2 * Real(in.spot.outerConeAngle)), 2);
    l->setAttenuation(range, 0.5F, 0, q);
    l->setShadowNearClipDistance(0.05F);
    l->setShadowFarClipDistance(range);
    l->setShadowFarDistance(range);
    l->setCastShadows(false);
    lights.push_back({l, moves});
  }

  void addNode(int index, SceneNode* parent, bool moves) {
    const tinygltf::Node& in = model_.nodes.at(index);
    if (nodes_[index]) throw std::runtime_error("a node has two parents");
    moves = moves || animated_[index];
    const SceneMemoryMgrTypes type = moves ? SCENE_DYNAMIC : SCENE_STATIC;
    SceneNode* node = nodes_[index] = (parent ? parent : scene_->getRootSceneNode(type))->createChildSceneNode(type);
    Vector3 t = in.translation.size() == 3 ? vec3(in.translation.data()) : Vector3::ZERO;
    Vector3 s = in.scale.size() == 3 ? vec3(in.scale.data()) : Vector3::UNIT_SCALE;
    Quaternion r = in.rotation.size() == 4 ? quat(in.rotation.data()) : Quaternion::IDENTITY;
    if (in.matrix.size() == 16) {
      Matrix4 matrix;
      for (int i = 0; i < 16; ++i) matrix[i % 4][i / 4] = Real(in.matrix[i]);
      matrix.decomposition(t, s, r);
    }
    node->setPosition(t);
    node->setOrientation(r);
    node->setScale(s);
    if (in.mesh >= 0) {
      Item* item = scene_->createItem(assets_.mesh(in.mesh), type);
      node->attachObject(item);
      ++items;
      if (moves) movingItems.push_back(item);
    }
    // Lights and cameras are dynamic objects in OGRE, so each gets a dynamic node.
    const auto ext = in.extensions.find("KHR_lights_punctual");
    if (ext != in.extensions.end())
      addLight(model_.lights.at(ext->second.Get("light").GetNumberAsInt()), node->createChildSceneNode(SCENE_DYNAMIC),
               moves);
    if (in.camera >= 0 && index < cameraIndex_ && model_.cameras.at(in.camera).type == "perspective") {
      cameraIndex_ = index;
      const auto& p = model_.cameras[in.camera].perspective;
      if (!camera) camera = scene_->createCamera("camera");
      camera->detachFromParent();
      node->createChildSceneNode(SCENE_DYNAMIC)->attachObject(camera);
      camera->setFOVy(Radian(Real(p.yfov)));
      camera->setNearClipDistance(Real(p.znear));
      camera->setFarClipDistance(p.zfar > 0 ? Real(p.zfar) : 1000);
    }
    for (int child : in.children) addNode(child, node, moves);
  }

  const tinygltf::Model& model_;
  SceneManager* scene_;
  Assets assets_;
  std::vector<SceneNode*> nodes_;
  std::vector<bool> animated_;
  std::vector<Channel> channels_;
  int cameraIndex_ = INT32_MAX;
};

}  // namespace peer
