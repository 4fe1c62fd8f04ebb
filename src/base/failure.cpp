#include "base/failure.hpp"

#include <new>

namespace mote {

void vfail(fmt::string_view format, fmt::format_args args) { throw Failure({{.message = fmt::vformat(format, args)}}); }

Diagnostics caught_problems() {
  try {
    throw;
  } catch (Failure& failure) {
    return std::move(failure.problems);
  } catch (const std::bad_alloc&) {
    return {{.message = "out of memory"}};
  } catch (const std::exception& error) {
    return {{.message = error.what()}};
  }
}

}  // namespace mote
