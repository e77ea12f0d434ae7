#pragma once

#include <gmock/gmock.h>

#include <array>
#include <vector>

#include <sconce/c_interop.hpp>

#define ASSERT_OK(call) ASSERT_EQ(call, SCONCE_OK) << sconce_last_error()
/// The call is refused for an invalid argument, and the message holds the words.
#define EXPECT_REFUSED(call, words)         \
  EXPECT_EQ(call, SCONCE_INVALID_ARGUMENT); \
  EXPECT_THAT(sconce_last_error(), testing::HasSubstr(words))

namespace sconce::test {

inline Vec3 vec(sconce_vec3 v) { return {v.x, v.y, v.z}; }
inline sconce_transform placedAt(sconce_vec3 position) { return {position, {0, 0, 0, 1}, {1, 1, 1}}; }

/// A scene that C has made. Tests look at it from C++ too.
class CApi : public testing::Test {
 protected:
  CApi() { sconce_scene_create(&scene); }
  ~CApi() override { sconce_scene_destroy(scene); }

  /// What a call gives that takes the scene, the arguments, and a pointer for its result.
  template <class Result = sconce_handle, class Call, class... Arguments>
  Result get(Call call, const Arguments&... arguments) {
    Result result{};
    EXPECT_EQ(call(scene, arguments..., &result), SCONCE_OK) << sconce_last_error();
    return result;
  }

  /// Likewise for a call that lists: it is asked first for the count alone.
  template <class Item = sconce_handle, class Call, class... Arguments>
  std::vector<Item> list(Call call, const Arguments&... arguments) {
    std::vector<Item> items(get<size_t>(call, arguments..., nullptr, 0));
    EXPECT_EQ(get<size_t>(call, arguments..., items.data(), items.size()), items.size());
    return items;
  }

  sconce_scene* scene = nullptr;
};

}  // namespace sconce::test
