// What all importers need.
#pragma once

#include <map>
#include <set>
#include <span>
#include <unordered_map>

#include "scenes/model/scene.hpp"

namespace topple::scenes {

/// Gathers what an import left out or changed into one note for each reason.
class ImportReport {
public:
  /// `reason` is a sentence without its full stop; `what` names one thing that it applies to.
  void add(const std::string& reason, const std::string& what);
  /// True the first time that it is asked about this pair, for what is to be listed once however often it comes up.
  bool is_first(std::string_view reason, std::string_view what);
  /// Whether further things are only counted.
  bool is_full(std::string_view reason) const;
  /// Lists a key once if it is not among `known`. It is no fault, since later editors may add keys.
  void check_key(std::string_view key, std::span<const std::string_view> known);
  void write_to(Notes& notes) const;

private:
  struct Entry {
    std::string reason;
    std::string examples;
    size_t count = 0;
  };
  std::vector<Entry> entries_;
  std::map<std::string, std::set<std::string>> seen_;
};

/// The word in quotes, and in brackets what `suggestion` has made of it.
std::string with_hint(std::string_view word, const std::string& hint);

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

/// Of the vehicles whose motors the scene's controls run, puts the first in view and keeps each from rearing up.
void ready_vehicles(Scene& scene, ImportReport& report);

/// Lists each value that a fixed-point run will refuse, clamp or lose.
void report_fixed_point_range(const Scene& scene, ImportReport& report);

}  // namespace topple::scenes
