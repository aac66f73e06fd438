#include "engine/image/jpeg_check.hpp"

#include <csetjmp>
#include <cstdio>
// clang-format off: these need <cstdio> first, and then this order.
#include <jerror.h>
#include <jpeglib.h>
// clang-format on

namespace placegraph {
namespace {

// libjpeg is C, and its handler of errors must not return.
[[noreturn]] void JumpOut(j_common_ptr decoder) {
  std::longjmp(*static_cast<std::jmp_buf*>(decoder->client_data), 1);
}

void JumpOutIfDataEnds(j_common_ptr decoder, int /*level*/) {
  const int code = decoder->err->msg_code;
  if (code == JWRN_HIT_MARKER || code == JWRN_JPEG_EOF || code == JWRN_MUST_RESYNC)
    JumpOut(decoder);
}

bool Decodes(jpeg_decompress_struct& decoder, std::string_view jpeg) {
  std::jmp_buf on_error;
  decoder.client_data = &on_error;
  if (setjmp(on_error) != 0) return false;
  jpeg_create_decompress(&decoder);
  jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(jpeg.data()), jpeg.size());
  jpeg_read_header(&decoder, TRUE);
  decoder.scale_denom = 8;
  jpeg_start_decompress(&decoder);
  JSAMPARRAY row = decoder.mem->alloc_sarray(reinterpret_cast<j_common_ptr>(&decoder), JPOOL_IMAGE,
                                             decoder.output_width * decoder.output_components, 1);
  while (decoder.output_scanline < decoder.output_height) jpeg_read_scanlines(&decoder, row, 1);
  // A progressive file that ends between two scans lacks its high frequencies.
  for (int component = 0; decoder.progressive_mode && component < decoder.num_components;
       ++component) {
    if (decoder.coef_bits[component][DCTSIZE2 - 1] != 0) return false;
  }
  return true;
}

}  // namespace

bool HasAllPixels(std::string_view jpeg) {
  jpeg_error_mgr errors = {};
  jpeg_decompress_struct decoder = {};
  decoder.err = jpeg_std_error(&errors);
  errors.error_exit = JumpOut;
  errors.emit_message = JumpOutIfDataEnds;
  const bool is_whole = Decodes(decoder, jpeg);
  jpeg_destroy_decompress(&decoder);
  return is_whole;
}

}  // namespace placegraph
