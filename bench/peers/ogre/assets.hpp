#pragma once

#include <OgreHlmsPbs.h>
#include <OgreHlmsPbsDatablock.h>
#include <OgreImage2.h>
#include <OgreMesh2.h>
#include <OgreMeshManager2.h>
#include <OgreRenderSystem.h>
#include <OgreSubMesh2.h>
#include <OgreTextureBox.h>
#include <OgreTextureGpuManager.h>
#include <Vao/OgreVaoManager.h>
#include <Vao/OgreVertexArrayObject.h>

#include <map>

#include "animation.hpp"

namespace peer {

using namespace Ogre;

/// A file's meshes, materials and textures, each made once, when first asked for.
class Assets {
 public:
  Assets(const tinygltf::Model& model, HlmsPbs* pbs, RenderSystem* renderSystem)
      : model_(model), pbs_(pbs), renderSystem_(renderSystem) {}

  MeshPtr mesh(int index) {
    MeshPtr& out = meshes_[index];
    if (out) return out;
    out = MeshManager::getSingleton().createManual("mesh" + std::to_string(index), "General");
    VaoManager* buffers = renderSystem_->getVaoManager();
    Vector3 lo(1e30F), hi(-1e30F);
    for (const tinygltf::Primitive& p : model_.meshes.at(index).primitives) {
      if (p.mode != TINYGLTF_MODE_TRIANGLES || p.indices < 0 || !p.attributes.count("NORMAL"))
        throw std::runtime_error("only indexed triangles with normals are supported");
      const auto pos = readAccessor(model_, p.attributes.at("POSITION"));
      const auto normal = readAccessor(model_, p.attributes.at("NORMAL"));
      const size_t n = pos.size() / 3;
      const auto uv = p.attributes.count("TEXCOORD_0") ? readAccessor(model_, p.attributes.at("TEXCOORD_0"))
                                                       : std::vector<double>(2 * n);
      std::vector<float> full, posOnly(pos.begin(), pos.end());
      for (size_t i = 0; i < n; ++i) {
        for (int k = 0; k < 3; ++k) full.push_back(float(pos[3 * i + k]));
        for (int k = 0; k < 3; ++k) full.push_back(float(normal.at(3 * i + k)));
        for (int k = 0; k < 2; ++k) full.push_back(float(uv.at(2 * i + k)));
        lo.makeFloor(vec3(&pos[3 * i]));
        hi.makeCeil(vec3(&pos[3 * i]));
      }
      const auto indices = readAccessor(model_, p.indices);
      auto vao = [&](const VertexElement2Vec& layout, std::vector<float>& data) {
        return buffers->createVertexArrayObject(
            {buffers->createVertexBuffer(layout, n, BT_IMMUTABLE, data.data(), false)},
            n < 65535 ? indexBuffer<uint16>(indices) : indexBuffer<uint32>(indices), OT_TRIANGLE_LIST);
      };
      SubMesh* sub = out->createSubMesh();
      sub->mVao[VpNormal].push_back(
          vao({{VET_FLOAT3, VES_POSITION}, {VET_FLOAT3, VES_NORMAL}, {VET_FLOAT2, VES_TEXTURE_COORDINATES}}, full));
      sub->mVao[VpShadow].push_back(vao({{VET_FLOAT3, VES_POSITION}}, posOnly));
      sub->setMaterialName(material(p.material));
    }
    out->_setBounds(Aabb::newFromExtents(lo, hi), false);
    out->_setBoundingSphereRadius((hi - lo).length() / 2);
    return out;
  }

 private:
  TextureGpu* colourTexture(int index) {
    const int source = model_.textures.at(index).source;
    TextureGpu*& t = textures_[source];
    if (t) return t;
    const tinygltf::Image& in = model_.images.at(source);
    if (in.component != 4 || in.bits != 8) throw std::runtime_error("only 8-bit textures_ are supported");
    auto* image = new Image2();
    image->createEmptyImage(in.width, in.height, 1, TextureTypes::Type2D, PFG_RGBA8_UNORM_SRGB);
    memcpy(image->getData(0).data, in.image.data(), in.image.size());
    image->generateMipmaps(true);
    t = renderSystem_->getTextureGpuManager()->createTexture("image" + std::to_string(source),
                                                             GpuPageOutStrategy::Discard,
                                                             TextureFlags::AutomaticBatching, TextureTypes::Type2D);
    t->scheduleTransitionTo(GpuResidency::Resident, image, true);
    return t;
  }

  const std::string& material(int index) {
    std::string& name = materials_[index];
    if (!name.empty()) return name;
    name = "material" + std::to_string(index);
    const tinygltf::Material in = index < 0 ? tinygltf::Material() : model_.materials.at(index);
    const auto& p = in.pbrMetallicRoughness;
    auto* d = static_cast<HlmsPbsDatablock*>(pbs_->createDatablock(name, name, {}, {}, {}));
    d->setWorkflow(HlmsPbsDatablock::MetallicWorkflow);
    d->setDiffuse(vec3(p.baseColorFactor.data()));
    d->setMetalness(float(p.metallicFactor));
    d->setRoughness(std::max(float(p.roughnessFactor), 0.02F));
    if (in.emissiveFactor.size() == 3) {
      const auto ext = in.extensions.find("KHR_materials_emissive_strength");
      const bool scaled = ext != in.extensions.end() && ext->second.Has("emissiveStrength");
      d->setEmissive(vec3(in.emissiveFactor.data()) *
                     Real(scaled ? ext->second.Get("emissiveStrength").GetNumberAsDouble() : 1));
    }
    if (in.doubleSided) d->setTwoSidedLighting(true, true, CULL_NONE);
    if (p.baseColorTexture.index >= 0) {
      HlmsSamplerblock s;
      s.setAddressingMode(TAM_WRAP);
      s.mMipFilter = FO_LINEAR;
      d->setTexture(PBSM_DIFFUSE, colourTexture(p.baseColorTexture.index), &s);
    }
    return name;
  }

  template <class Index>
  IndexBufferPacked* indexBuffer(const std::vector<double>& in) {
    std::vector<Index> data(in.begin(), in.end());
    return renderSystem_->getVaoManager()->createIndexBuffer(
        sizeof(Index) == 2 ? IndexBufferPacked::IT_16BIT : IndexBufferPacked::IT_32BIT, data.size(), BT_IMMUTABLE,
        data.data(), false);
  }

  const tinygltf::Model& model_;
  HlmsPbs* pbs_;
  RenderSystem* renderSystem_;
  std::map<int, MeshPtr> meshes_;
  std::map<int, std::string> materials_;
  std::map<int, TextureGpu*> textures_;
};

}  // namespace peer
