// A tile layer's ids: a list, CSV, or base64 that may be compressed.
#define ZLIB_CONST
#include <openssl/evp.h>
#include <zlib.h>
#include <zstd.h>

#include "scenes/format/text.hpp"
#include "scenes/import/tiled_node.hpp"

namespace topple::scenes::tiled {
namespace {

using Bytes = std::vector<unsigned char>;

Bytes from_base64(const Node& holder, std::string_view text) {
  const std::unique_ptr<EVP_ENCODE_CTX, void (*)(EVP_ENCODE_CTX*)> context(EVP_ENCODE_CTX_new(), EVP_ENCODE_CTX_free);
  Bytes bytes(text.size() / 4 * 3 + 3);
  int most = 0, last = 0;
  EVP_DecodeInit(context.get());
  if (EVP_DecodeUpdate(context.get(), bytes.data(), &most, reinterpret_cast<const unsigned char*>(text.data()),
                       static_cast<int>(text.size())) < 0 ||
      EVP_DecodeFinal(context.get(), bytes.data() + most, &last) < 0) {
    holder.fail("the tile data is not base64");
  }
  bytes.resize(static_cast<size_t>(most) + static_cast<size_t>(last));
  return bytes;
}

/// Never makes more than `size` bytes, whatever the data claims.
Bytes decompress(const Node& holder, const Bytes& packed, const std::string& method, size_t size) {
  Bytes bytes(size);
  bool whole = false;
  if (method == "zstd") {
    whole = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) == size;
  } else if (method == "zlib" || method == "gzip") {
    constexpr int either_header = MAX_WBITS + 32;
    z_stream stream{.next_in = packed.data(),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = bytes.data(),
                    .avail_out = static_cast<uInt>(size)};
    whole = inflateInit2(&stream, either_header) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END &&
            stream.avail_out == 0;
    inflateEnd(&stream);
  } else {
    holder.fail("unknown compression " + in_quotes(method) + "; use zlib, gzip or zstd");
  }
  if (!whole)
    holder.fail("the " + method + " data is damaged, or does not hold the layer's " + counted(size / 4, "tile"));
  return bytes;
}

std::vector<uint32_t> ids_from_base64(const Node& holder, std::string_view text, const std::string& compression,
                                      size_t count) {
  Bytes bytes = from_base64(holder, text);
  if (!compression.empty()) bytes = decompress(holder, bytes, compression, 4 * count);
  if (bytes.size() % 4 != 0) holder.fail("the tile data ends in the middle of a tile");
  std::vector<uint32_t> ids(bytes.size() / 4);
  for (size_t i = 0; i < bytes.size(); ++i) ids[i / 4] |= uint32_t{bytes[i]} << (8 * (i % 4));
  return ids;
}

/// Stops once there are too many.
std::vector<uint32_t> ids_from_csv(const Node& holder, std::string_view text, size_t count) {
  std::vector<uint32_t> ids;
  for (text = trimmed(text); !text.empty() && ids.size() <= count;) {
    const std::string_view item = text.substr(0, text.find(',')), digits = trimmed(item);
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, ids.emplace_back());
    if (error != std::errc() || stop != end)
      holder.fail("tile " + std::to_string(ids.size()) + " is " + in_quotes(digits) + ", not a tile id");
    text.remove_prefix(std::min(text.size(), item.size() + 1));
  }
  return ids;
}

}  // namespace

std::vector<uint32_t> decode_tiles(const Node& holder, const Node& format, size_t count) {
  const std::string encoding = format.text("encoding");
  std::vector<uint32_t> ids;
  if (encoding == "base64") {
    const std::string_view text = holder.json() ? holder.json()->at("data").text() : holder.element().child_value();
    ids = ids_from_base64(holder, text, format.text("compression"), count);
  } else if (!encoding.empty() && encoding != "csv") {
    format.fail("unknown encoding " + in_quotes(encoding) + "; use csv or base64");
  } else if (holder.json()) {
    for (const JsonValue id : holder.json()->at("data").items())
      ids.push_back(static_cast<uint32_t>(id.whole(0, UINT32_MAX)));
  } else if (encoding == "csv") {
    ids = ids_from_csv(holder, holder.element().child_value(), count);
  } else {
    for (const Node& tile : holder.children("tile", ""))
      ids.push_back(static_cast<uint32_t>(tile.whole("gid", 0, 0, UINT32_MAX)));
  }
  if (ids.size() != count) {
    holder.fail("expected " + counted(count, "tile") + ", found " +
                (ids.size() > count ? "more" : std::to_string(ids.size())));
  }
  return ids;
}

}  // namespace topple::scenes::tiled
