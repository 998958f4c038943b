#include "state/changes.hpp"

TOPPLE_BEGIN

namespace {

constexpr size_t run_head_bytes = 2 * sizeof(uint32_t);
constexpr size_t compared_bytes = 64;

void pass_over(Span<const uint8_t>& bytes, size_t count) {
  count = min(count, bytes.size);
  bytes = {bytes.data + count, bytes.size - count};
}

TOPPLE_INLINE bool are_same(const uint8_t* a, const uint8_t* b, size_t bytes) {
  uint8_t difference = 0;
  for (size_t i = 0; i < bytes; ++i) difference |= a[i] ^ b[i];
  return difference == 0;
}

}  // namespace

void ChangeWriter::append(const void* from, size_t bytes) {
  if (end_ + bytes <= buffer_.size) copy_bytes(buffer_.data + end_, from, bytes);
  end_ += bytes;
}

void ChangeWriter::put(const void* from, size_t bytes) {
  for (const auto* next = static_cast<const uint8_t*>(from); bytes != 0;) {
    const size_t piece = min(bytes, compared_bytes);
    // Keeping a short piece would not pay for the run that it begins. A constant length compares in lanes.
    const bool keeps = piece <= earlier_.size && (added_ == 0 || piece >= run_head_bytes) &&
                       (piece == compared_bytes ? are_same(next, earlier_.data, compared_bytes)
                                                : are_same(next, earlier_.data, piece));
    if (keeps && added_ != 0) end_run();
    if (kept_ == 0 && added_ == 0) {
      run_start_ = end_;
      end_ += run_head_bytes;
    }
    (keeps ? kept_ : added_) += static_cast<uint32_t>(piece);
    if (!keeps) append(next, piece);
    pass_over(earlier_, piece);
    next += piece;
    bytes -= piece;
  }
}

void ChangeWriter::end_run() {
  const uint32_t head[] = {kept_, added_};
  if ((kept_ | added_) != 0 && run_start_ + sizeof head <= buffer_.size)
    copy_bytes(buffer_.data + run_start_, head, sizeof head);
  kept_ = added_ = 0;
}

uint32_t ChangeReader::word() {
  uint32_t value = 0;
  if (left_.size >= sizeof value) copy_bytes(&value, left_.data, sizeof value);
  pass_over(left_, sizeof value);
  return value;
}

bool ChangeReader::skip_section(Span<const uint8_t> earlier, uint64_t bytes) {
  while (bytes != 0) {
    if (left_.size < run_head_bytes) return false;
    const uint32_t kept = word();
    const uint32_t added = word();
    const uint64_t both = uint64_t{kept} + added;
    if (both == 0 || both > bytes || kept > earlier.size || added > left_.size) return false;
    pass_over(earlier, static_cast<size_t>(both));
    pass_over(left_, added);
    bytes -= both;
  }
  return true;
}

void ChangeReader::get(void* to, size_t bytes) {
  for (auto* next = static_cast<uint8_t*>(to); bytes != 0;) {
    if (kept_ == 0 && added_ == 0) {
      kept_ = word();
      added_ = word();
    }
    const bool keeps = kept_ != 0;
    uint32_t& count = keeps ? kept_ : added_;
    const size_t piece = min(min<size_t>(bytes, count), keeps ? earlier_.size : left_.size);
    // Only if the records in a section do not add up to what the preface says.
    if (piece == 0) return;
    copy_bytes(next, keeps ? earlier_.data : left_.data, piece);
    if (!keeps) pass_over(left_, piece);
    pass_over(earlier_, piece);
    count -= static_cast<uint32_t>(piece);
    next += piece;
    bytes -= piece;
  }
}

TOPPLE_END
