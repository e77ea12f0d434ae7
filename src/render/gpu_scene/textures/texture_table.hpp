#pragma once

#include <unordered_map>

#include <sconce/settings.hpp>
#include <sconce/statistics.hpp>

#include "render/gpu_scene/textures/dynamic_texture.hpp"
#include "render/gpu_scene/textures/texture_budget.hpp"
#include "render/gpu_scene/textures/texture_storage.hpp"
#include "render/gpu_scene/upload_budget.hpp"

namespace sconce::render {

inline constexpr uvec2 kNoTexture{kNone, 0};

/// Gives out the handles that sampleTexture takes. A texture goes to the GPU, as sRGB or as linear data, when a
/// material or an effect first needs that, and stays for as long as the scene or an effect holds it.
class TextureTable {
 public:
  explicit TextureTable(gpu::Device& device);

  /// Both take effect in the next update.
  void configure(const Settings& settings);
  void lookFrom(const vec3& eye, const Frustum& frustum) { viewer_ = {eye, frustum}; }

  /// Uploads what the log's materials need, and keeps to the budget. Adds the materials whose handles change.
  void update(gpu::Commands& commands, const SceneData& scene, ChangeLog& log);
  /// For a material that `update` has seen. kNoTexture if the device has no room for it.
  uvec2 acquire(const TextureSource& source, bool srgb, const Sampling& sampling);
  /// Whether the alpha of such a material's base colour is 1 throughout.
  bool isOpaque(const TextureSource& source) { return formOf(source, true).layout.opaque; }

  /// Takes note of a texture that has come, gone or changed. `update` does so for those of the log.
  void follow(gpu::Commands& commands, const SceneData& scene, uint32_t texture);
  /// For a material that is kept out of the log, once its textures have been followed: prepares them in the background,
  /// and has the next update send what the budget allows. Returns whether they will then be whole.
  bool request(const SceneData& scene, uint32_t material, UploadBudget& budget);

  /// Gives a texture the texels of an RGBA image of its size, from the next update on.
  void write(gpu::Commands& commands, const SceneData& scene, uint32_t texture, const gpu::Image& image);
  /// Whether the last update gave a retained texture new texels.
  [[nodiscard]] bool rewritten(const TextureSource& source) const {
    return entries_.at(&source).rewrittenIn == updateNumber_;
  }
  [[nodiscard]] bool anyRewritten() const { return anyRewritten_; }

  void retain(const std::shared_ptr<const TextureSource>& source);
  void release(const TextureSource& source);
  /// For an effect, whose use of the texels is unknown, or for a light or an emitter: it is neither compressed nor
  /// reduced, and its handle never changes. The source must be retained.
  uvec2 acquirePinned(const TextureSource& source, bool srgb, const Sampling& sampling = {});
  /// Sends what has been pinned since `update`.
  void upload(gpu::Commands& commands);

  [[nodiscard]] const TextureStorage& storage() const { return *storage_; }
  void count(Statistics& statistics) const;

 private:
  /// One GPU copy of a texture: sRGB or linear, and pinned or not.
  struct Form {
    const TextureSource* source = nullptr;  // Null until it is needed.
    TextureMeaning meaning;
    bool pinned = false;
    bool stale = false;                               // It is to be prepared and stored anew.
    std::shared_ptr<const PreparedTexture> prepared;  // Kept until it is sent, and while the budget is exceeded.
    TexelLayout layout;
    StoredTexture stored;
    uint32_t firstLevel = 0;  // Of those that are stored.
    uint32_t wantedLevel = 0;
    float prominence = 0;
    uint64_t placedIn = 0;           // The update that last changed its handle.
    VkDeviceSize sent = 0, due = 0;  // Staged bytes uploaded so far, and allowed by the budget.
    bool sending = false;            // It is in `pending_`.
    uint64_t copiedVersion = 0;      // Of a dynamic texture.

    std::shared_ptr<const PreparedTexture> ahead;  // Prepared by an asset, or in the background.
    std::shared_ptr<PreparedTexture> making;
    Task task;
  };
  struct Entry {
    std::shared_ptr<const TextureSource> source;
    uint32_t users = 0;
    std::array<Form, 4> forms;
    std::optional<DynamicTexture> dynamic;  // Once it has changed.
    uint32_t index = kNone;                 // The scene's.
    uint64_t updates = 0, seenVersion = 0, rewrittenIn = 0;
  };
  struct Totals {
    int64_t bytes = 0, fullBytes = 0, reduced = 0, dropped = 0;
  };

  Form& formOf(const TextureSource& source, bool srgb, bool pinned = false);
  template <class Visit>
  void forEachForm(const Visit& visit);
  template <class Visit>
  void forEachUse(const SceneData& scene, uint32_t material, const Visit& visit);

  void noteUse(Form& form, const TextureSource& source, const TextureMeaning& meaning);
  void markStale(Form& form);
  /// Whether the form suits that use, now or after its pending upload.
  [[nodiscard]] bool holds(const Form& form, const TextureMeaning& meaning) const;
  [[nodiscard]] bool isDynamic(const TextureSource& source) const { return entries_.at(&source).dynamic.has_value(); }
  /// Whether what was prepared ahead will do.
  [[nodiscard]] bool aheadServes(const Form& form, const TextureMeaning& meaning) const;
  /// As `aheadServes`, but starts to prepare the texture in the background if not.
  bool prepareAhead(Form& form, const TextureSource& source, TextureMeaning meaning);
  void prepare(std::span<Form* const> forms);
  [[nodiscard]] FormatTest formatTest() const;

  DynamicTexture& makeDynamic(Entry& entry);
  /// Finds the dynamic textures that have new texels, and logs them with the masks that they shape.
  void noteRewrites(const SceneData& scene, ChangeLog& log);
  void copyDynamic(gpu::Commands& commands);

  /// The finest level that the device and a handle can hold.
  [[nodiscard]] uint32_t topLevel(const Form& form) const;
  [[nodiscard]] static StoredTexture shapeOf(const Form& form, uint32_t firstLevel);
  /// Sets each form's `wantedLevel`.
  void plan(const SceneData& scene);
  /// The forms whose resident mip levels are to change in this frame.
  std::vector<Form*> dueForms();

  /// Adds a form to the totals, or with -1 takes it out.
  void tally(const Form& form, int sign);
  void evict(Form& form);
  /// Gives it a place at its `wantedLevel`, and queues its upload.
  void place(Form& form);
  /// Returns how many of them it took.
  std::size_t uploadBatch(gpu::Commands& commands, std::span<Form* const> forms);
  uvec2 handleOf(const Form& form, const Sampling& sampling);

  gpu::Device& device_;
  std::unique_ptr<TextureStorage> storage_;
  std::unordered_map<const TextureSource*, Entry> entries_;  // After the storage, which their tasks read.
  std::vector<const TextureSource*> ofScene_;                // By the scene's index.
  std::vector<Form*> stale_, pending_;
  std::vector<Entry*> dynamic_;
  bool anyRewritten_ = false;
  Totals totals_;
  uint64_t updateNumber_ = 0;

  bool compresses_ = true;
  int64_t budgetBytes_ = 0;
  bool reconfigured_ = false, overBudget_ = false, restoring_ = false;
  std::pair<vec3, Frustum> viewer_{};
  MaterialSurvey survey_;
};

}  // namespace sconce::render
