#include "engine/image/heif.hpp"

#include <libheif/heif.h>

#include <algorithm>
#include <memory>
#include <opencv2/imgproc.hpp>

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

}  // namespace

bool IsHeif(std::string_view file) {
  return file.size() > 12 && file.substr(4, 4) == "ftyp" &&
         std::ranges::count(Split("heic heix mif1 avif", ' '), file.substr(8, 4)) > 0;
}

cv::Mat DecodeHeif(std::string_view file, const std::function<void(int, int)>& check_size) {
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
