// Times OGRE-Next 2.3 (OpenGL through headless EGL).
// Loads a .glb, renders offscreen, waits for the GPU every frame, prints one JSON line.
// README.md says how it is tuned and where its picture differs from glTF's.
// The headers hold their definitions: OGRE is slow to compile, so the driver is one unit.

#include <Compositor/OgreCompositorNodeDef.h>
#include <Compositor/OgreCompositorWorkspace.h>
#include <Compositor/OgreCompositorWorkspaceDef.h>
#include <Compositor/OgreCompositorWorkspaceListener.h>
#include <OgreArchiveManager.h>
#include <OgreForwardPlusBase.h>
#include <OgreHlmsManager.h>
#include <OgreHlmsUnlit.h>
#include <OgreLogManager.h>
#include <OgreRoot.h>
#include <OgreWindow.h>
#include <dlfcn.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <thread>

#include "pictures.hpp"
#include "shadows.hpp"

namespace peer {
namespace {

template <class T>
T* registerHlms(const std::string& media) {
  String main;
  StringVector paths;
  T::getDefaultPaths(main, paths);
  auto open = [&](const String& p) { return ArchiveManager::getSingleton().load(media + p, "FileSystem", true); };
  ArchiveVec libraries;
  for (const String& p : paths) libraries.push_back(open(p));
  T* hlms = OGRE_NEW T(open(main), &libraries);
  hlms->setDebugOutputPath(false, false);
  Root::getSingleton().getHlmsManager()->registerHlms(hlms);
  return hlms;
}

void defineWorkspace(CompositorManager2* compositor, bool prepass, bool shadows) {
  CompositorNodeDef* def = compositor->addNodeDefinition("main");
  def->addTextureSourceName("colour", 0, TextureDefinitionBase::TEXTURE_INPUT);
  def->addTextureDefinition("depth")->format = PFG_D32_FLOAT;
  def->addRenderTextureView("depthOnly")->depthAttachment.textureName = "depth";
  RenderTargetViewDef* lit = def->addRenderTextureView("lit");
  lit->colourAttachments.resize(1);
  lit->colourAttachments[0].textureName = "colour";
  lit->depthAttachment.textureName = "depth";
  def->setNumTargetPass(2);
  auto scenePass = [&](const char* target) {
    CompositorTargetDef* t = def->addTargetPass(target);
    t->setNumPasses(1);
    auto* p = static_cast<CompositorPassSceneDef*>(t->addPass(PASS_SCENE));
    p->setAllLoadActions(LoadAction::Clear);
    p->setAllClearColours(ColourValue::Black);
    p->setAllStoreActions(StoreAction::Store);
    p->mIncludeOverlays = false;
    return p;
  };
  if (prepass) scenePass("depthOnly")->mEnableForwardPlus = false;
  CompositorPassSceneDef* p = scenePass("lit");
  if (prepass) p->mLoadActionDepth = LoadAction::Load;
  if (shadows) p->mShadowNode = "shadows";
  compositor->addWorkspaceDefinition("workspace")->connectExternal(0, "main", 0);
}

// OGRE only logs a shader that fails to compile or link, and goes on; a timing of that is void.
struct ShaderErrors : LogListener {
  std::string first;
  void messageLogged(const String& text, LogMessageLevel, bool, const String&, bool&) override {
    if (first.empty() && text.find("GLSL") != String::npos && text.find("error") != String::npos) first = text;
  }
};

double percentile(std::vector<double> v, double p) {  // Nearest rank.
  std::sort(v.begin(), v.end());
  return v[std::max<size_t>(size_t(std::ceil(p * v.size())), 1) - 1];
}

double nowMs() {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

template <class F>
F glFunction(const char* name) {
  const auto getProc =
      reinterpret_cast<void* (*)(const char*)>(dlsym(dlopen("libEGL.so.1", RTLD_LAZY), "eglGetProcAddress"));
  return reinterpret_cast<F>(getProc(name));
}

Root* startOgre(const std::string& home, const Options& options) {
  Root* root = new Root("", "", "");
  root->loadPlugin(home + "/lib/RenderSystem_GL3Plus.so", false, nullptr);
  RenderSystem* renderSystem = root->getAvailableRenderers().at(0);
  renderSystem->setConfigOption("Interface", "Headless EGL / PBuffer");
  if (!options.text("device").empty()) {
    const StringVector names = renderSystem->getConfigOptions()["Device"].possibleValues;
    const auto it = std::find_if(names.begin(), names.end(),
                                 [&](const String& n) { return n.find(options.text("device")) != String::npos; });
    if (it == names.end()) throw std::runtime_error("no such EGL device");
    renderSystem->setConfigOption("Device", *it);
  }
  root->setRenderSystem(renderSystem);
  root->initialise(false);
  root->createRenderWindow("unused", 16, 16, false);
  return root;
}

void run(const Options& options) {
  unsigned w = 0, h = 0, gx = 0, gy = 0, gz = 0;
  if (sscanf(options.text("size").c_str(), "%ux%u", &w, &h) != 2 || !w || !h) throw std::runtime_error("bad --size");
  if (sscanf(options.text("grid").c_str(), "%ux%ux%u", &gx, &gy, &gz) != 3 || !gx || gx % 4 || !gy || gz < 2)
    throw std::runtime_error("bad --grid");
  const bool cached = options.text("shadow-mode") == "cached";
  if (!cached && options.text("shadow-mode") != "dynamic") throw std::runtime_error("bad --shadow-mode");
  const int frames = int(options.number("frames"));
  if (frames < 1) throw std::runtime_error("bad --frames");

  const double start = nowMs();
  tinygltf::Model model;
  std::string error, warning;
  if (!tinygltf::TinyGLTF().LoadBinaryFromFile(&model, &error, &warning, options.scene))
    throw std::runtime_error(error);

  const std::string home = std::filesystem::canonical("/proc/self/exe").parent_path().parent_path();
  auto* shaderErrors = new ShaderErrors;
  (new LogManager)->createLog("", true, options.number("log") != 0, true)->addListener(shaderErrors);
  Root* root = startOgre(home, options);
  RenderSystem* renderSystem = root->getRenderSystem();
  const auto finish = glFunction<void (*)()>("glFinish");
  const std::string device = glFunction<const char* (*)(unsigned)>("glGetString")(0x1F01 /* GL_RENDERER */);

  registerHlms<HlmsUnlit>(home + "/media/");
  HlmsPbs* pbs = registerHlms<HlmsPbs>(home + "/media/");
  ResourceGroupManager::getSingleton().addResourceLocation(home + "/media/Common", "FileSystem", "General");
  ResourceGroupManager::getSingleton().initialiseAllResourceGroups(true);

  const unsigned threads = options.number("threads") ? unsigned(options.number("threads"))
                                                     : std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  SceneManager* scene = root->createSceneManager(ST_GENERIC, threads);
  scene->setAmbientLight(ColourValue::Black, ColourValue::Black, Vector3::UNIT_Y);
  Level level(model, scene, pbs);
  level.camera->setAspectRatio(Real(w) / h);
  scene->setForwardClustered(true, gx, gy, gz, uint32(options.number("lights-per-cell")), 0, 0, 1,
                             float(options.number("grid-far")));
  scene->getForwardPlus()->setFadeAttenuationRange(false);  // Its shadowed lights never fade.

  CompositorManager2* compositor = root->getCompositorManager2();
  Shadows shadows(level, int(options.number("shadows")));
  const int k = shadows.points + shadows.spots;
  if (k) shadows.define(compositor, uint32(options.number("shadow-size")), float(options.number("normal-bias")));
  pbs->setShadowSettings(HlmsPbs::PCF_3x3);
  pbs->setShadowReceiversInPixelShader(k >= 5);  // As OgreHlmsPbs.h advises.
  defineWorkspace(compositor, options.number("prepass") != 0, k > 0);
  TextureGpu* target = renderSystem->getTextureGpuManager()->createTexture(
      "target", GpuPageOutStrategy::Discard, TextureFlags::RenderToTexture, TextureTypes::Type2D);
  target->setResolution(w, h);
  target->setPixelFormat(PFG_RGBA16_FLOAT);
  target->scheduleTransitionTo(GpuResidency::Resident);
  CompositorWorkspace* workspace = compositor->addWorkspace(scene, target, level.camera, "workspace", true);
  CompositorShadowNode* shadowNode = k ? workspace->findShadowNode("shadows") : nullptr;

  // Runs inside the frame, after OGRE's scene graph update and before its passes.
  struct BeforePasses : CompositorWorkspaceListener {
    std::function<void()> call;
    void workspacePreUpdate(CompositorWorkspace*) override { call(); }
  } listener;
  listener.call = [&] { shadows.update(shadowNode, cached); };
  if (k) workspace->addListener(&listener);

  const double t0 = options.number("time"), dt = options.number("fps") ? 1 / options.number("fps") : 0;
  std::vector<double> cpu, total;
  auto frame = [&](int i) {
    const double begin = nowMs();
    level.setTime(t0 + i * dt);
    root->renderOneFrame();
    cpu.push_back(nowMs() - begin);
    finish();
    total.push_back(nowMs() - begin);
    if (!shaderErrors->first.empty()) throw std::runtime_error("shader failed: " + shaderErrors->first.substr(0, 600));
  };
  frame(0);
  const double firstFrame = nowMs() - start;
  for (int i = 1; options.number("prewarm") && dt && i < frames; ++i) frame(i);
  for (int i = 0; i < options.number("warmup"); ++i) frame(0);
  cpu.clear();
  total.clear();
  shadows.redrawn = 0;
  for (int i = 0; i < frames; ++i) frame(i);

  if (!options.text("png").empty() || !options.text("pfm").empty()) savePictures(target, options);
  printf(
      "{\"peer\":\"ogre-next-%d.%d.%d-gl\",\"frames\":%d,\"cpu_ms_median\":%.3F,\"frame_ms_median\":%.3F,"
      "\"frame_ms_p99\":%.3F,\"lights\":%zu,\"shadowed_lights\":%d,\"shadow_mode\":\"%s\","
      "\"shadow_redraws_per_frame\":%.2F,\"instances\":%zu,\"size\":\"%ux%u\",\"prepass\":%d,\"threads\":%u,"
      "\"first_frame_ms\":%.0F,\"device\":\"%s\"}\n",
      OGRE_VERSION_MAJOR, OGRE_VERSION_MINOR, OGRE_VERSION_PATCH, frames, percentile(cpu, 0.5), percentile(total, 0.5),
      percentile(total, 0.99), level.lights.size(), k, options.text("shadow-mode").c_str(),
      double(shadows.redrawn) / frames, level.items, w, h, int(options.number("prepass")), threads, firstFrame,
      device.c_str());
}

}  // namespace
}  // namespace peer

int main(int argc, char** argv) {
  int status = 0;
  try {
    peer::run(peer::Options(argc, argv));
  } catch (const std::exception& e) {
    fprintf(stderr, "ogre-peer: %s\n", e.what());
    status = 1;
  }
  fflush(nullptr);
  _exit(status);  // The process is done: no engine teardown.
}
