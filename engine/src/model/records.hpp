// W records of one pool, for a kernel to read and write in lanes.
#pragma once

#include "math/lanes.hpp"
#include "model/pool.hpp"

TOPPLE_BEGIN

template <int W> using Indices = typename LaneType<Index, W>::Type;

template <class Record, int W> class Records {
public:
  /// `index(i)` is the place of lane i's record.
  template <class Place> TOPPLE_INLINE Records(Record* first, Place index) {
    TOPPLE_UNROLL
    for (int i = 0; i < W; ++i) records_[i] = first + index(i);
  }
  TOPPLE_INLINE Record* operator()(int lane) const { return records_[lane]; }

private:
  Record* records_[W];
};

/// Without an array, for which a compiler that optimises for size makes more code.
template <class Record> class Records<Record, 1> {
public:
  template <class Place> TOPPLE_INLINE Records(Record* first, Place index) : record_(first + index(0)) {}
  TOPPLE_INLINE explicit Records(Record* record) : record_(record) {}
  TOPPLE_INLINE Record* operator()(int /*lane*/) const { return record_; }

private:
  Record* record_;
};

/// For `Records` whose places are listed.
TOPPLE_INLINE auto listed(const Index* first) {
  return [first](int i) TOPPLE_INLINE_LAMBDA { return first[i]; };
}

/// One field of each record.
template <class Record, int W, class Field>
TOPPLE_INLINE auto field_of(const Records<Record, W>& records, Field field) {
  return lanes_of<W>([&](int i) { return records(i)->*field; });
}

/// The vector that `field(record)` refers to in each. At least two more numbers must follow it in the record.
template <class Record, int W, class Field>
TOPPLE_INLINE auto vector_of(const Records<Record, W>& records, Field field) {
  if constexpr (W == 1) {
    return field(*records(0));
  } else {
    using Lanes = typename LaneType<decltype(field(*records(0)).x), W>::Type;
    const FourNumbers<W> four = gather<FourNumbers, W>([&](int i) { return &field(*records(i)); });
    return Vector<Lanes>{__builtin_bit_cast(Lanes, four.number[0]), __builtin_bit_cast(Lanes, four.number[1])};
  }
}

template <class Record, int W, class Field, class Lanes>
TOPPLE_INLINE void set_field(const Records<Record, W>& records, Field field, Lanes values) {
  TOPPLE_UNROLL
  for (int i = 0; i < W; ++i) records(i)->*field = lane(values, i);
}

/// By way of a reference, which spares the test for null that converting a pointer has.
template <class Base, class Record> TOPPLE_INLINE Base* base_of(Record* record) { return &static_cast<Base&>(*record); }

/// The `Base` that each record is derived from.
template <template <int> class Base, class Record, int W>
TOPPLE_INLINE Base<W> gather_base(const Records<Record, W>& records) {
  return gather<Base, W>([&](int i) { return base_of<Base<1>>(records(i)); });
}

/// W records to change: a copy of a `Base` of them in lanes until `close`, or for one lane the record itself.
template <template <int> class Base, class Record, int W> class Opened {
public:
  TOPPLE_INLINE explicit Opened(const Records<Record, W>& records) : records_(records) { reopen(); }
  /// After the records themselves were changed.
  TOPPLE_INLINE void reopen() {
    if constexpr (W > 1) copy_ = gather_base<Base>(records_);
  }
  TOPPLE_INLINE Base<W>* operator->() {
    if constexpr (W == 1) {
      return base_of<Base<1>>(records_(0));
    } else {
      return &copy_;
    }
  }
  TOPPLE_INLINE Base<W>& operator*() { return *operator->(); }
  TOPPLE_INLINE void close() const {
    if constexpr (W > 1) scatter<Base, W>(copy_, [&](int i) { return base_of<Base<1>>(records_(i)); });
  }

private:
  const Records<Record, W>& records_;
  Base<W> copy_;
};

/// The `flags` of W records, with the two bytes after them. All machines with lanes are little-endian.
template <class Record, int W> class FlagLanes {
public:
  TOPPLE_INLINE explicit FlagLanes(const Records<Record, W>& records)
      : words_(lanes_of<W>([&](int i) { return static_cast<int32_t>(aligned_word(&records(i)->flags)); })) {}
  TOPPLE_INLINE Mask<W> has(uint32_t flag) const { return has_any<W>(words_, flag & ~Record::left_out); }
  TOPPLE_INLINE Ints<W> words() const { return words_; }

private:
  Ints<W> words_;
};

template <class Record> class FlagLanes<Record, 1> {
public:
  TOPPLE_INLINE explicit FlagLanes(const Records<Record, 1>& records) : record_(records(0)) {}
  TOPPLE_INLINE bool has(uint32_t flag) const { return record_->has(flag); }
  TOPPLE_INLINE const Record& record() const { return *record_; }

private:
  const Record* record_;
};

TOPPLE_END
