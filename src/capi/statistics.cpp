#include "capi/drawing.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

struct NamedStatistic {
  const char* name;
  std::variant<double Statistics::*, float Statistics::*, std::uint32_t Statistics::*> member;
};

constexpr auto kStatistics = std::to_array<NamedStatistic>({
    {"cpu_ms", &Statistics::cpuMs},
    {"gpu_ms", &Statistics::gpuMs},
    {"draw_calls", &Statistics::drawCalls},
    {"instances_drawn", &Statistics::instancesDrawn},
    {"triangles_drawn", &Statistics::trianglesDrawn},
    {"instances_uploaded", &Statistics::instancesUploaded},
    {"lights_uploaded", &Statistics::lightsUploaded},
    {"gpu_allocations", &Statistics::gpuAllocations},
    {"gpu_memory_mb", &Statistics::gpuMemoryMb},
    {"lights_visible", &Statistics::lightsVisible},
    {"lights_dropped", &Statistics::lightsDropped},
    {"lights_shadowed", &Statistics::lightsShadowed},
    {"lights_over_shadow_budget", &Statistics::lightsOverShadowBudget},
    {"shadow_faces_requested", &Statistics::shadowFacesRequested},
    {"shadow_faces_drawn", &Statistics::shadowFacesDrawn},
    {"shadow_pages_requested", &Statistics::shadowPagesRequested},
    {"shadow_pages_drawn", &Statistics::shadowPagesDrawn},
    {"shadow_pages_drawn_in_full", &Statistics::shadowPagesDrawnInFull},
    {"shadow_atlas_use", &Statistics::shadowAtlasUse},
    {"shadow_shrink", &Statistics::shadowShrink},
    {"glass_fragments", &Statistics::glassFragments},
    {"glass_fragments_dropped", &Statistics::glassFragmentsDropped},
    {"debug_lines", &Statistics::debugLines},
    {"shapes_skipped", &Statistics::shapesSkipped},
    {"metered_luminance", &Statistics::meteredLuminance},
    {"exposure_ev100", &Statistics::exposureEv100},
    {"triangles_drawn_in_compute", &Statistics::trianglesDrawnInCompute},
    {"textures_dropped", &Statistics::texturesDropped},
    {"shadow_rays", &Statistics::shadowRays},
    {"clusters_dropped", &Statistics::clustersDropped},
    {"texture_memory_mb", &Statistics::textureMemoryMb},
    {"textures_reduced", &Statistics::texturesReduced},
    {"meshes_dropped", &Statistics::meshesDropped},
    {"gi_rays", &Statistics::giRays},
    {"gi_cells", &Statistics::giCells},
    {"gi_coarseness", &Statistics::giCoarseness},
    {"fog_coarseness", &Statistics::fogCoarseness},
    {"fog_volumes_dropped", &Statistics::fogVolumesDropped},
    {"meshes_pending", &Statistics::meshesPending},
    {"materials_pending", &Statistics::materialsPending},
    {"effects_pending", &Statistics::effectsPending},
    {"instances_pending", &Statistics::instancesPending},
    {"upload_budget_use", &Statistics::uploadBudgetUse},
    {"render_scale", &Statistics::renderScale},
    {"glass_fragments_merged", &Statistics::glassFragmentsMerged},
    {"particles_drawn", &Statistics::particlesDrawn},
    {"particles_dropped", &Statistics::particlesDropped},
    {"particle_coarseness", &Statistics::particleCoarseness},
    {"decals_drawn", &Statistics::decalsDrawn},
    {"decals_dropped", &Statistics::decalsDropped},
    {"fallback_memory_mb", &Statistics::fallbackMemoryMb},
});

}  // namespace

void sconce_statistics_defaults(sconce_statistics* statistics, size_t size) { writeSized(statistics, size, {}); }

sconce_status sconce_view_statistics(sconce_view* view, sconce_statistics* statistics) {
  return withView(view, [&](View& v) {
    const Statistics& s = v.statistics();
    writeOut(statistics, {0,
                          s.cpuMs,
                          s.gpuMs,
                          s.gpuMemoryMb,
                          s.drawCalls,
                          s.instancesDrawn,
                          s.trianglesDrawn,
                          s.lightsVisible,
                          s.lightsDropped,
                          s.lightsShadowed,
                          s.lightsOverShadowBudget,
                          s.shadowFacesRequested,
                          s.shadowFacesDrawn,
                          s.glassFragmentsDropped,
                          s.shadowAtlasUse,
                          s.shadowShrink,
                          s.meteredLuminance,
                          s.exposureEv100,
                          s.trianglesDrawnInCompute,
                          s.texturesDropped,
                          s.shadowRays,
                          s.clustersDropped,
                          s.textureMemoryMb,
                          s.texturesReduced,
                          s.meshesDropped,
                          s.giRays,
                          s.giCells,
                          s.giCoarseness,
                          s.fogCoarseness,
                          s.fogVolumesDropped});
  });
}

sconce_status sconce_view_statistic(sconce_view* view, const char* name, double* value) {
  return withView(view, [&](View& v) {
    const std::string_view wanted = required(name, "the name");
    const auto found = std::ranges::find(kStatistics, wanted, &NamedStatistic::name);
    if (found == kStatistics.end()) {
      std::string names;
      for (const NamedStatistic& statistic : kStatistics)
        names.append(names.empty() ? "" : ", ").append(statistic.name);
      reject("no statistic is named '" + std::string(wanted) + "'; there are: " + names);
    }
    out(value) = std::visit([&](auto member) -> double { return v.statistics().*member; }, found->member);
  });
}

const char* sconce_statistic_name(size_t index) {
  return index < kStatistics.size() ? kStatistics[index].name : nullptr;
}

sconce_status sconce_view_pass_time(sconce_view* view, size_t index, const char** name, double* milliseconds) {
  return withView(view, [&](View& v) {
    const std::vector<PassTime>& passes = v.statistics().passes;
    out(name) = index < passes.size() ? (view->lastPassName = passes[index].name).c_str() : nullptr;
    out(milliseconds) = index < passes.size() ? passes[index].milliseconds : 0;
  });
}
