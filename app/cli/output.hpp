// What the commands' reports have in common.
#pragma once

#include <spdlog/fmt/fmt.h>

#include <nlohmann/json.hpp>

#include "scenes/recording/compare.hpp"
#include "scenes/recording/expectations.hpp"

namespace topple::cli {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8, as a file's name may have, are replaced.
inline std::string json_text(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// Such as "'a' by 0.2 m and 0.1 rad, 'b' by 0.1 m and 0 rad".
inline std::string offsets_text(const std::vector<scenes::Offset>& offsets, const scenes::WorldSettings& world) {
  std::string text;
  for (const scenes::Offset& offset : offsets) {
    text += fmt::format("{}'{}' ", text.empty() ? "" : ", ", offset.body);
    text += std::isinf(offset.distance)
                ? "is in one run only"
                : fmt::format("by {:.3g} {} and {:.3g} rad", offset.distance, length_unit(world), offset.angle);
  }
  return text;
}

}  // namespace topple::cli
