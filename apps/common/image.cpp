#include "common/image.hpp"

#include "common/jpeg.hpp"
#include "common/png.hpp"

namespace mote::app {

Result<Image> decode_image(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes);
  if (bytes.starts_with("\xFF\xD8")) return decode_jpeg(bytes);
  return Diagnostics{{.message = bytes.empty() ? "the file is empty" : "it is neither a PNG nor a JPEG"}};
}

}  // namespace mote::app
