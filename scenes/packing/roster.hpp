// The bodies or joints that a run has made, by slot and by name.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

namespace topple::scenes {

/// Copies share their contents until one changes, so a snapshot of a large scene copies no names.
template <class Object> class Roster {
public:
  static constexpr uint32_t absent = 0xffffffff;

  uint32_t size() const { return static_cast<uint32_t>(contents_->objects.size()); }
  const Object& operator[](uint32_t slot) const { return *contents_->objects.at(slot); }
  /// The latest of this name.
  uint32_t find(const std::string& name) const {
    const auto found = contents_->slots.find(name);
    return found == contents_->slots.end() ? absent : found->second;
  }
  /// What a copy made now will keep alive, roughly; nothing if an earlier copy already does.
  size_t unshared_bytes() const { return contents_.use_count() > 1 ? 0 : size_t{size()} * 96; }

  /// The object's own name, or else a free one for the next slot.
  std::string name_for(const Object& object, const std::string& stem) const {
    if (!object.name.empty()) return object.name;
    std::string name = stem + std::to_string(size());
    while (find(name) != absent) name += '_';
    return name;
  }

  void add(Object object, const std::string& name) {
    object.name = name;
    Contents& contents = own(contents_);
    contents.slots[name] = size();
    contents.objects.push_back(std::make_shared<Object>(std::move(object)));
  }

  Object& edit(uint32_t slot) { return own(own(contents_).objects.at(slot)); }

private:
  struct Contents {
    std::vector<std::shared_ptr<Object>> objects;
    std::unordered_map<std::string, uint32_t> slots;
  };

  template <class T> static T& own(std::shared_ptr<T>& shared) {
    if (shared.use_count() > 1) shared = std::make_shared<T>(*shared);
    return *shared;
  }

  std::shared_ptr<Contents> contents_ = std::make_shared<Contents>();
};

}  // namespace topple::scenes
