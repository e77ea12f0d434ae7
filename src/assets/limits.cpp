#include "assets/limits.hpp"

#include <sconce/error.hpp>

namespace sconce::limits {

void check(std::uint64_t amount, std::uint64_t limit, std::string_view what) {
  if (amount <= limit) return;
  throw Error(ErrorCode::kBadFile,
              std::string(what) + " is " + std::to_string(amount) + ", over the limit of " + std::to_string(limit));
}

void checkBytes(std::uint64_t bytes, std::uint64_t limit, std::string_view what) {
  if (bytes <= limit) return;
  throw Error(ErrorCode::kBadFile, std::string(what) + " is " + std::to_string((bytes + kMiB - 1) / kMiB) +
                                       " MiB, over the limit of " + std::to_string(limit / kMiB) + " MiB");
}

}  // namespace sconce::limits
