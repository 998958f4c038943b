// Runs a piece on this machine first, to learn its range, the room that it needs and its hash, and packs it.
#pragma once

#include "app/console/host/advice.hpp"
#include "app/console/kit/src/job.hpp"

namespace topple::console {

/// Where a piece is to run.
struct Venue {
  std::string title;
  size_t free_bytes = 0;
  bool fixed_point = true;
  bool played = false;  ///< Someone will grab and shoot, so the world gets room to spare if there is any.
};

struct Packed {
  std::string bytes;
  size_t world_bytes = 0;  ///< No less than the machine will need.
  uint64_t hash = 0;
  Workload workload;
  std::string description;
  std::vector<uint32_t> colors;
  uint32_t goal = 0;  ///< One more than the body's slot, or 0; as are the prizes.
  std::array<uint32_t, guest::max_prizes> prizes{};

  /// Of its entry in a job.
  size_t job_bytes() const {
    return sizeof(uint32_t) * (guest::scene_words + colors.size() + 1) + guest::description_bytes + bytes.size();
  }
  scenes::Notes notes;
};

/// Throws `InputError` if the piece leaves fixed point's range or does not fit, and `Cancelled`.
Packed rehearse(const Piece& piece, const Venue& venue, const scenes::Progress& progress = {});

/// The payload that kit/src/job.hpp describes. `flags` is a sum of `JobFlag`s.
std::string make_job(std::span<const Packed> scenes, uint32_t flags);
std::string make_job(uint32_t scene_count, const std::string& contents, uint32_t flags);

}  // namespace topple::console
