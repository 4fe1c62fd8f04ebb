// std::system_error links strerror_r, and through it all of printf. The module has no system calls that could fail.
#include <cstddef>
#include <string_view>

extern "C" int strerror_r(int /*error*/, char* buffer, std::size_t size) {
  buffer[std::string_view("system error").copy(buffer, size - 1)] = '\0';
  return 0;
}
