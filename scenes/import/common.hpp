// What both importers need.
#pragma once

#include <map>
#include <unordered_map>

#include "scenes/model/scene.hpp"

namespace topple::scenes {

/// Gathers what an import left out or changed into one note for each reason.
class ImportReport {
public:
  /// `reason` is a sentence without its full stop; `what` names one thing that it applies to.
  void add(const std::string& reason, const std::string& what);
  void write_to(Notes& notes) const;

private:
  struct Entry {
    std::string reason;
    std::string examples;
    size_t count = 0;
  };
  std::vector<Entry> entries_;
};

/// Other editors let names repeat.
class UniqueNames {
public:
  /// `wanted`, or `fallback` if that is empty, with "_2", "_3", ... if it is taken.
  std::string take(std::string_view wanted, const std::string& fallback);

private:
  std::unordered_map<std::string, int> copies_;
};

/// Editors save shapes that no engine can use. Mends this one if it can; false if it must be left out.
bool make_usable(Shape& shape, const std::string& owner, ImportReport& report);

/// Lists each value that a fixed-point run will refuse, clamp or lose.
void report_fixed_point_range(const Scene& scene, ImportReport& report);

}  // namespace topple::scenes
