#include "assets/gltf/node_tree.hpp"

#include "assets/limits.hpp"
#include "core/geometry.hpp"

namespace sconce::gltf {
namespace {

class TreeBuilder {
 public:
  explicit TreeBuilder(Json root) : root_(root) {
    tree_.nodes = root["nodes"].items();
    tree_.parents.assign(tree_.nodes.size(), kNone);
    tree_.places.assign(tree_.nodes.size(), kNone);
  }

  NodeTree build(std::optional<int> scene) {
    linkChildren();
    checkDepths();
    for (const std::uint32_t node : rootsOf(scene)) append(node);
    tree_.sceneNodeCount = tree_.order.size();
    appendSkeletons();
    return std::move(tree_);
  }

 private:
  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(tree_.nodes.size()); }

  void linkChildren() {
    for (std::uint32_t node = 0; node < count(); ++node) {
      firstChild_.push_back(children_.size());
      for (const Json json : tree_.nodes[node]["children"].items()) {
        const std::uint32_t child = json.index(count());
        if (tree_.parents[child] == node) continue;
        if (tree_.parents[child] != kNone) {
          json.fail("node " + std::to_string(child) + " has two parents: the nodes form a cycle or are not a tree");
        }
        tree_.parents[child] = node;
        children_.push_back(child);
      }
    }
    firstChild_.push_back(children_.size());
  }

  /// With one parent each, a node that no root leads to is on a cycle or below one.
  void checkDepths() const {
    std::vector<std::uint32_t> depths(count()), queue;
    for (std::uint32_t node = 0; node < count(); ++node) {
      if (tree_.parents[node] == kNone) queue.push_back(node);
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const std::uint32_t node = queue[next], parent = tree_.parents[node];
      depths[node] = parent == kNone ? 1 : depths[parent] + 1;
      limits::check(depths[node], limits::kNodeDepth, "the depth of the node tree");
      for (std::size_t i = firstChild_[node]; i < firstChild_[node + 1]; ++i) queue.push_back(children_[i]);
    }
    if (queue.size() == count()) return;
    auto node = static_cast<std::uint32_t>(std::ranges::find(depths, 0U) - depths.begin());
    for (std::uint32_t step = 0; step < count(); ++step) node = tree_.parents[node];
    tree_.nodes[node].fail("it is its own ancestor: the nodes form a cycle");
  }

  [[nodiscard]] std::vector<std::uint32_t> rootsOf(std::optional<int> wanted) const {
    const std::vector<Json> scenes = root_["scenes"].items();
    if (wanted && (*wanted < 0 || static_cast<std::size_t>(*wanted) >= scenes.size())) {
      root_.fail("there is no scene " + std::to_string(*wanted) + ": the file has " + std::to_string(scenes.size()));
    }
    std::vector<std::uint32_t> roots;
    if (scenes.empty()) {
      for (std::uint32_t node = 0; node < count(); ++node) {
        if (tree_.parents[node] == kNone) roots.push_back(node);
      }
      return roots;
    }

    const std::size_t scene = wanted ? *wanted : root_["scene"] ? root_["scene"].index(scenes.size()) : 0;
    std::vector<bool> listed(count());
    for (const Json json : scenes[scene]["nodes"].items()) listed[roots.emplace_back(json.index(count()))] = true;
    // Some exporters list children as well as roots.
    std::erase_if(roots, [&](std::uint32_t node) {
      std::uint32_t above = tree_.parents[node];
      while (above != kNone && !listed[above]) above = tree_.parents[above];
      return above != kNone;
    });
    return roots;
  }

  void append(std::uint32_t root) {
    pending_.assign(1, root);
    while (!pending_.empty()) {
      const std::uint32_t node = pending_.back();
      pending_.pop_back();
      if (tree_.places[node] != kNone) continue;
      tree_.places[node] = static_cast<std::uint32_t>(tree_.order.size());
      tree_.order.push_back(node);
      for (std::size_t i = firstChild_[node + 1]; i-- > firstChild_[node];) pending_.push_back(children_[i]);
    }
  }

  void appendSkeletons() {
    const std::vector<Json> skins = root_["skins"].items();
    std::vector<bool> seen(skins.size());
    for (std::size_t i = 0; i < tree_.sceneNodeCount && !skins.empty(); ++i) {
      const std::uint32_t skin = tree_.nodes[tree_.order[i]]["skin"].index(skins.size());
      if (skin == kNone || seen[skin]) continue;
      seen[skin] = true;
      for (const Json joint : skins[skin].need("joints").items()) {
        std::uint32_t top = joint.index(count());
        if (tree_.places[top] != kNone) continue;
        while (tree_.parents[top] != kNone && tree_.places[tree_.parents[top]] == kNone) top = tree_.parents[top];
        append(top);
      }
    }
  }

  Json root_;
  NodeTree tree_;
  std::vector<std::size_t> firstChild_;  ///< By node, and one more: where its children start in `children_`.
  std::vector<std::uint32_t> children_, pending_;
};

}  // namespace

NodeTree readNodeTree(const Document& document, std::optional<int> scene) {
  return TreeBuilder(document.root).build(scene);
}

}  // namespace sconce::gltf
