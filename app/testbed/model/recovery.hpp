// A copy of unsaved edits that outlives a crash. Each running testbed holds a lock on a folder of its own, so a
// folder that nobody holds was left by one that died.
#pragma once

#include "model/document.hpp"

namespace testbed {

class Recovery {
public:
  struct Leftover {
    Path folder;
    std::string origin;  ///< As `Origin::name`.

    /// Throws `InputError`.
    Scene read() const;
    void discard() const;
  };

  explicit Recovery(Path root) : root_(std::move(root)) {}
  Recovery(const Recovery&) = delete;
  Recovery& operator=(const Recovery&) = delete;
  /// Leaves the copy behind: only `clear` says that it is no longer needed.
  ~Recovery();

  /// The latest that a crash left.
  std::optional<Leftover> find_leftover() const;
  /// Writes the document if it has edits that are not written yet, and clears the copy if it has none. May throw.
  void keep(const Document& document);
  void clear();

private:
  Path root_, own_;
  int lock_ = -1;
  uint64_t kept_revision_ = 0;
};

}  // namespace testbed
