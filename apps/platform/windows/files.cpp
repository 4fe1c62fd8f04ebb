#include "platform/files.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cerrno>
#include <cstdint>

namespace mote::platform {

// fopen does not pass FILE_SHARE_DELETE, without which an exit hook could not remove the file.
std::FILE* create_new_file(const std::filesystem::path& path) {
  HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                            nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) {
    errno = std::system_category().default_error_condition(static_cast<int>(GetLastError())).value();
    return nullptr;
  }
  return _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_WRONLY | _O_BINARY), "wb");
}

}  // namespace mote::platform
