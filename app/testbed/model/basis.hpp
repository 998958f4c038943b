// What a search or a measurement was made on, so that its result is not taken for that of a scene that has changed.
#pragma once

#include "model/session.hpp"

namespace testbed {

class Basis {
public:
  Basis() = default;
  /// The result does not depend on the `world` keys in `free_keys`, which must outlive this.
  explicit Basis(const Session& session, std::span<const char* const> free_keys = {});

  /// Whether the session's scene, with the values that have been tuned, is still that one.
  bool fits(const Session& session) const;

private:
  Scene scene_of(const Session& session) const;

  std::span<const char* const> free_keys_;
  std::shared_ptr<const Scene> scene_;
  /// Comparing whole scenes is too slow for every frame, so the answer stands while the session's stamp does.
  mutable std::pair<uint64_t, uint64_t> stamp_;
  mutable bool fits_ = true;
};

}  // namespace testbed
