#include "render/frame.hpp"

#include <algorithm>
#include <cmath>

#include "render/common/radiance_image.hpp"

namespace sconce::render {
namespace {

/// The coarsest clipmap level reaches all of the scene from the eye, unless the finest would then be too coarse for
/// what is a quarter of a metre away.
int sunTopExponent(const OctreeLayout& tree, const FrameData& frame) {
  if (tree.root == kNone || tree.nodes[tree.root].bounds.empty()) return 0;
  const Aabb& bounds = tree.nodes[tree.root].bounds;
  const float reach = glm::length(glm::abs(bounds.center() - frame.eye) + bounds.halfSize());
  const int finest = std::ilogb(std::max(0.25F * frame.pixelSize, 1e-9F));
  return std::clamp(std::min(std::ilogb(std::max(reach, 1e-6F)) - 5, finest + kSunClipmapLevels - 1), -40, 40);
}

}  // namespace

Frame::Frame(RenderCore& core, ViewCore& view, uvec2 size, uvec2 room)
    : core_(core),
      view_(view),
      size_(size),
      room_(room),
      gbuffer_(core.device, core.gbufferPipelines, room),
      faint_(core.device, room),
      deferred_(core.device, room),
      ambient_(core.device, room),
      transparency_(core.device, core.transparencyPipelines),
      post_(core.device, size),
      constants_(core.device, sizeof(FrameData), "the frame's constants"),
      counters_(core.device, sizeof(Counters), "the frame's counters"),
      radiance_(core.device, radianceDesc(size), "radiance") {
  fitBounces();
}

void Frame::continueFrom(Frame& other) {
  sameShot_ = other.sameShot_;
  shadowHistory_ = std::move(other.shadowHistory_);
  if (bounces_ && other.bounces_) bounces_->continueFrom(*other.bounces_);
}

void Frame::fitBounces() {
  const Settings& settings = view_.settings();
  if (!usesGi(settings)) return bounces_.reset();
  const bool tracesPaths = settings.gi == Gi::kReference;
  if (!bounces_ || bounces_->tracesPaths() != tracesPaths) bounces_.emplace(core_.device, size_, room_, tracesPaths);
}

void Frame::runPasses(const FrameContext& frame, const ChangeLog& changes, const DebugShapes& shapes,
                      const OverlayList& overlay) {
  const GpuScene& scene = core_.gpuScene;
  const PageRequests requests = core_.shadows.beginMarking(frame, scene, shadowHistory_, core_.reachMaps);

  // Geometry.
  const GBuffer gbuffer = gbuffer_.run(frame, scene, drawQueue_, core_.drawsInCompute(frame.settings));
  if (bounces_) bounces_->begin(frame, scene);
  frame.commands.sendAhead();
  core_.bvh.update({frame.commands, frame.pipelines}, changes);
  transparency_.collect(frame, scene, drawQueue_, gbuffer);
  decals_.apply(frame, scene, gbuffer, transparency_.lists());
  particles_.place(frame, scene, core_.bvh, gbuffer);

  // Light culling and shadows. Every point that is to be lit requests its pages here.
  const ViewLights lights = lightCuller_.run(frame, scene, gbuffer.depthPyramid, core_.namedLights());
  core_.reachMaps.update(frame, scene, core_.bvh, lights);
  const FaintLights faint = faint_.choose(frame, scene, core_.bvh, gbuffer, lights, core_.reachMaps);
  deferred_.bin(frame, scene, gbuffer, lights, faint, requests);
  transparency_.bin(frame, scene, lights, requests);
  const ShadowMaps shadows = core_.shadows.render(frame, scene, requests);
  hiddenModels_.test(frame, scene, gbuffer, lights, requests, shadows);

  // What needs no shadow maps runs while the GPU draws those.
  const AmbientLight ambient = ambient_.choose(frame, scene, lights, core_.environment);
  const LitScene lit{scene, core_.bvh, lights, ambient};
  if (fog_.begin(frame, scene)) fog_.aim(frame, lit, core_.reachMaps, gbuffer, transparency_.findFront(frame));
  if (bounces_) {
    bounces_->aim(frame, lit, gbuffer, [&] { lookUpCache(frame, lit, bounces_->cache(), gbuffer); });
    frame.commands.sendAhead();
  }

  // Lighting the opaque surfaces.
  deferred_.shade(frame, scene, core_.bvh, gbuffer, lights, faint, shadows, radiance_);
  faint_.add(frame, scene, core_.bvh, gbuffer, lights, core_.reachMaps, radiance_);
  ambient_.add(frame, scene, gbuffer, lights, ambient, radiance_);
  fog_.light(frame, lit);
  if (bounces_) {
    bounces_->trace(frame, lit);
    lookUpCache(frame, lit, bounces_->cache(), gbuffer);
    bounces_->add(frame, lit, gbuffer, radiance_);
  }
  const std::optional<LitFog> fog = fog_.apply(frame, lit, gbuffer, radiance_);

  // Transparent surfaces and particles.
  transparency_.shade(frame, scene, core_.bvh, gbuffer, lights, shadows, ambient, fog, radiance_);
  const TransparencySummary summary = transparency_.beginSummary(frame, particles_.any());
  particles_.compose(frame, lit, core_.reachMaps, gbuffer, fog, transparency_.lists(), summary, radiance_);
  transparency_.compose(frame, gbuffer, summary, radiance_);
  const std::optional<SparkLight> sparks = particles_.splatSparks(frame, scene, gbuffer, fog, summary);

  // Post-processing and overlays.
  post_.cover(frame, gbuffer, summary);
  view_.exposure.meter(frame, radiance_, core_.litByHeadlightAlone(frame.settings));
  resolved_ = &post_.resolve(frame, radiance_, view_.exposure, {scene, gbuffer, summary}, summary.written);
  if (sparks) resolved_ = &PostChain::addSparks(frame, *resolved_, *sparks, view_.exposure, radiance_);
  resolved_ = &view_.hooks.run(frame, {scene}, gbuffer, *resolved_, view_.exposure, radiance_);
  post_.finish(frame, *resolved_, view_.exposure, view_.colorTable());
  const OverlayList& labels =
      debug_.run(frame, scene, core_.bvh, gbuffer, lights, shadows, core_.shadows, shapes, picture());
  core_.overlays.draw(frame.commands, labels, picture(), &gbuffer.depth, frame.statistics);
  core_.overlays.draw(frame.commands, overlay, picture(), nullptr, frame.statistics);
}

void Frame::lookUpCache(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache,
                        const GBuffer& gbuffer) {
  transparency_.gather(frame, lit, cache, gbuffer);
  fog_.gather(frame, lit, cache);
  particles_.gather(frame, lit, cache, gbuffer);
}

void Frame::prepareScene(const Viewpoint& viewpoint) {
  SceneReader& reader = core_.reader;
  const uint32_t next = core_.frameNumber + 1;
  hiddenModels_.begin(viewpoint, previous_ ? core_.lastSuddenFrame : next);
  const GpuScene& scene = core_.gpuScene;
  Walls* const walls = view_.settings().culling == Culling::kAll ? &hiddenModels_ : nullptr;
  reader.prepare(viewpoint.frustum(), walls, scene.lights.hasSkySun());
  const ChangeLog& changes = reader.changes();
  if (scene.instances.uncovers(scene.source, changes.instances) ||
      scene.lights.castsAnew(scene.source, changes.lights)) {
    core_.lastSuddenFrame = next;
    reader.prepare(viewpoint.frustum(), nullptr, scene.lights.hasSkySun());
  }
}

void Frame::record(const Viewpoint& viewpoint, const DebugShapes& shapes, const OverlayList& overlay,
                   Statistics& statistics, const gpu::Buffer& countersOut) {
  const Settings& settings = view_.settings();
  if (view_.continuity.jumpsTo(viewpoint) && settings.autoCut) cut();
  prepareScene(viewpoint);
  gpu::Commands& commands = core_.commands;
  commands.pass("upload");
  ChangeLog& changes = core_.reader.changes();
  const ViewTurn turn = core_.beginFrame(&view_, settings, size_, viewpoint.eye());
  if (turn.main) core_.gpuScene.textures.lookFrom(viewpoint.eye(), viewpoint.frustum());
  core_.streamer.update(commands, changes, core_.settings().uploadBudgetMb, statistics);
  core_.gpuScene.update({commands, core_.pipelines}, changes, turn, statistics);
  core_.awaitPipelines();

  const FrameData data = describe(viewpoint, turn);
  fitBounces();
  commands.copy(commands.stage(std::span(&data, 1)), constants_);
  commands.fill(counters_, 0);
  historyWasValid_ = previous_.has_value();
  load_ = {settings, data.size, core_.reader.data().lightCount};
  const uint32_t slices = core_.device.profile().hasWatchdog ? view_.watchdog.slicesFor(load_, !historyWasValid_) : 1;
  if (slices > 1) commands.sendEachPass();
  if (settings.overlap && core_.device.profile().overlapsPasses) commands.overlapPasses();
  runPasses({commands, core_.pipelines, settings, data, constants_, counters_, statistics, viewpoint.frustum(),
             core_.permutationFor(settings), historyWasValid_, view_.continuity.secondsUntil(core_.reader.data().time),
             std::exchange(sameShot_, true), slices},
            changes, shapes, overlay);
  changes.clear();
  if (bounces_) bounces_->cache().count(commands, counters_);
  commands.copy(counters_, countersOut, sizeof(Counters));
  previous_ = viewpoint;
}

void Frame::record(const OverlayList& overlay) {
  constexpr VkClearColorValue kBlack{{0, 0, 0, 1}};
  constexpr VkImageSubresourceRange kWhole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
  gpu::Commands& commands = core_.commands;
  commands.prepare(picture(), VK_IMAGE_LAYOUT_GENERAL);
  vkCmdClearColorImage(commands.handle(), picture().handle(), VK_IMAGE_LAYOUT_GENERAL, &kBlack, 1, &kWhole);
  Statistics unused;
  core_.overlays.draw(commands, overlay, picture(), nullptr, unused);
}

FrameData Frame::describe(const Viewpoint& viewpoint, const ViewTurn& turn) {
  const Settings& settings = view_.settings();
  const MotionLog& motions = core_.gpuScene.instances.motions();
  FrameData data{.number = turn.frame,
                 .previousNumber = turn.since,
                 .motionCount = motions.count(),
                 .time = static_cast<float>(core_.reader.data().time),
                 .sunCount = core_.sunCount(settings),
                 .shadowDetail = settings.shadowDetail,
                 .lightTreeRoot = core_.reader.data().lightTree.root,
                 .crowded = core_.crowded(settings),
                 .tinted = core_.tinted(settings),
                 .firstMotion = motions.first(),
                 .ordinal = ++view_.framesDrawn,
                 .room = room_};
  viewpoint.describe(data, previous_.value_or(viewpoint),
                     post_.jitter(settings, previous_.has_value(), viewpoint.size() != size_));
  jitter_ = data.jitter * vec2(size_) / vec2(data.size);
  data.previousTime = previous_ ? previousTime_ : data.time;
  previousTime_ = data.time;
  if (averagesFrames(settings)) data.textureScale = static_cast<float>(data.size.y) / static_cast<float>(size_.y);
  if (!settings.lod) data.lodTolerance = 0;
  data.sunTopExponent = sunTopExponent(core_.reader.data().instanceTree, data);
  return data;
}

}  // namespace sconce::render
