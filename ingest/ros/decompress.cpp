#include "ingest/ros/decompress.hpp"

#include <bzlib.h>
#include <lz4frame.h>
#include <zstd.h>

#include <array>
#include <span>

#include "graph/base/fail.hpp"
#include "ingest/core/values.hpp"

namespace placegraph::ros {
namespace {

// Each codec's Step() moves both spans past what it has used, and says whether a frame has ended.
using Bytes = std::span<char>;

class Zstd {
 public:
  bool Step(Bytes& in, Bytes& out) {
    ZSTD_inBuffer from = {in.data(), in.size(), 0};
    ZSTD_outBuffer to = {out.data(), out.size(), 0};
    const size_t status = ZSTD_decompressStream(state_.get(), &to, &from);
    if (ZSTD_isError(status) != 0) FailTruncated();
    in = in.subspan(from.pos), out = out.subspan(to.pos);
    return status == 0;
  }

 private:
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> state_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

class Lz4 {
 public:
  Lz4() {
    LZ4F_dctx* state = nullptr;
    if (LZ4F_isError(LZ4F_createDecompressionContext(&state, LZ4F_VERSION)) != 0)
      throw std::bad_alloc();
    state_.reset(state);
  }

  bool Step(Bytes& in, Bytes& out) {
    size_t used = in.size(), made = out.size();
    const size_t status =
        LZ4F_decompress(state_.get(), out.data(), &made, in.data(), &used, nullptr);
    if (LZ4F_isError(status) != 0) FailTruncated();
    in = in.subspan(used), out = out.subspan(made);
    return status == 0;
  }

 private:
  std::unique_ptr<LZ4F_dctx, decltype(&LZ4F_freeDecompressionContext)> state_{
      nullptr, LZ4F_freeDecompressionContext};
};

class Bz2 {
 public:
  Bz2() {
    if (BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) throw std::bad_alloc();
  }
  Bz2(const Bz2&) = delete;
  Bz2& operator=(const Bz2&) = delete;
  ~Bz2() { BZ2_bzDecompressEnd(&stream_); }

  bool Step(Bytes& in, Bytes& out) {
    stream_.next_in = in.data(), stream_.avail_in = in.size();
    stream_.next_out = out.data(), stream_.avail_out = out.size();
    const int status = BZ2_bzDecompress(&stream_);
    if (status != BZ_OK && status != BZ_STREAM_END) FailTruncated();
    in = in.last(stream_.avail_in), out = out.last(stream_.avail_out);
    return status == BZ_STREAM_END;
  }

 private:
  bz_stream stream_ = {};
};

template <typename Codec>
class Decompressor : public ByteSource {
 public:
  explicit Decompressor(ByteSource& compressed) : compressed_(compressed) {}

  size_t ReadSome(char* bytes, size_t size) override {
    Bytes out(bytes, size);
    while (!out.empty()) {
      if (in_.empty()) in_ = {block_.data(), compressed_.ReadSome(block_.data(), block_.size())};
      if (in_.empty() && frame_ended_) break;
      const size_t before = in_.size() + out.size();
      frame_ended_ = codec_.Step(in_, out);
      if (!frame_ended_ && in_.size() + out.size() == before) FailTruncated();
    }
    return size - out.size();
  }

 private:
  ByteSource& compressed_;
  Codec codec_;
  std::array<char, size_t{64} << 10> block_;
  Bytes in_;
  bool frame_ended_ = true;
};

}  // namespace

std::unique_ptr<ByteSource> Decompress(std::string_view compression, ByteSource& compressed) {
  if (compression == "zstd") return std::make_unique<Decompressor<Zstd>>(compressed);
  if (compression == "lz4") return std::make_unique<Decompressor<Lz4>>(compressed);
  if (compression == "bz2") return std::make_unique<Decompressor<Bz2>>(compressed);
  if (compression.empty() || compression == "none")
    return std::make_unique<PartSource>(compressed, UINT64_MAX);
  Fail(kBadInput, "the bag is compressed with \"{}\", which is not zstd, lz4 or bz2",
       Excerpt(compression));
}

}  // namespace placegraph::ros
