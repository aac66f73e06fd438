#include "engine/image/heif.hpp"

#include <libheif/heif.h>

#include <algorithm>
#include <memory>
#include <opencv2/imgproc.hpp>

#include "graph/base/bytes.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"

namespace placegraph {
namespace {

void Check(const heif_error& error) {
  if (error.code == heif_error_Unsupported_feature ||
      error.code == heif_error_Decoder_plugin_error) {
    Fail(kBadInput, "libheif cannot decode it: {}", error.message);
  }
  if (error.code != heif_error_Ok) Fail(kBadInput, "the image is damaged or cut short");
}

template <typename T, typename Release>
auto OwnHeif(T* pointer, Release release) {
  return std::unique_ptr<T, Release>(pointer, release);
}

// From iOS 18 on, EXIF describes both the picture and its HDR version, and libheif before 1.18
// refuses a file for that. No metadata is needed, so such references get a type that it passes
// over.
void HideDescriptions(std::string& file) {
  // The box of this type among those in a range: where its content begins and ends.
  const auto find = [&](std::string_view type, size_t at, size_t end) {
    while (at + 8 <= end) {
      const size_t size =
          DecodeUnsigned(std::string_view(file).substr(at, 4), /*is_big_endian=*/true);
      if (size < 8 || size > end - at) break;
      if (file.compare(at + 4, 4, type) == 0) return std::pair(at + 8, at + size);
      at += size;
    }
    return std::pair<size_t, size_t>();
  };
  constexpr size_t kVersionBytes = 4;
  const auto meta = find("meta", 0, file.size());
  const auto references = find("iref", meta.first + kVersionBytes, meta.second);
  for (size_t at = references.first + kVersionBytes;;) {
    const auto [begin, end] = find("cdsc", at, references.second);
    if (end == 0) return;
    file.replace(begin - 4, 4, "none");
    at = end;
  }
}

}  // namespace

bool IsHeif(std::string_view file) {
  return file.size() > 12 && file.substr(4, 4) == "ftyp" &&
         std::ranges::count(Split("heic heix mif1 avif", ' '), file.substr(8, 4)) > 0;
}

cv::Mat DecodeHeif(std::string file, const std::function<void(int, int)>& check_size) {
  HideDescriptions(file);
#if LIBHEIF_NUMERIC_VERSION >= 0x010d0000
  // Loads the codecs, which some systems keep as plugins.
  [[maybe_unused]] static const heif_error kStarted = heif_init(nullptr);
#endif
  const auto context = OwnHeif(heif_context_alloc(), heif_context_free);
  Check(
      heif_context_read_from_memory_without_copy(context.get(), file.data(), file.size(), nullptr));
  heif_image_handle* primary = nullptr;
  Check(heif_context_get_primary_image_handle(context.get(), &primary));
  const auto handle = OwnHeif(primary, heif_image_handle_release);
  check_size(heif_image_handle_get_width(primary), heif_image_handle_get_height(primary));

  // libheif applies the container's rotation. EXIF's orientation only repeats them.
  const auto options = OwnHeif(heif_decoding_options_alloc(), heif_decoding_options_free);
  options->convert_hdr_to_8bit = 1;
  heif_image* decoded = nullptr;
  Check(heif_decode_image(primary, &decoded, heif_colorspace_RGB, heif_chroma_interleaved_RGB,
                          options.get()));
  const auto image = OwnHeif(decoded, heif_image_release);
  int stride = 0;
  uint8_t* const pixels = heif_image_get_plane(decoded, heif_channel_interleaved, &stride);
  const cv::Size size(heif_image_get_width(decoded, heif_channel_interleaved),
                      heif_image_get_height(decoded, heif_channel_interleaved));
  cv::Mat bgr;
  cv::cvtColor(cv::Mat(size, CV_8UC3, pixels, stride), bgr, cv::COLOR_RGB2BGR);
  return bgr;
}

}  // namespace placegraph
