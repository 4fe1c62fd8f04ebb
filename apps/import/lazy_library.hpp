// assimp, librsvg and their thirty dependencies take longer to load than the rest of mote takes to start, so nothing
// links to them.
#pragma once

#include <type_traits>

#include "formats/refusal.hpp"
#include "platform/shared_library.hpp"

namespace mote::app {

class LazyLibrary {
public:
  /// Throws a Refusal if it cannot be loaded.
  LazyLibrary(const char* name, int abi_version, const LazyLibrary* linked_by = nullptr)
      : name_(name),
        handle_(linked_by != nullptr ? platform::load_dependency(linked_by->handle_, name, abi_version)
                                     : platform::load_library(name, abi_version)) {
    if (handle_ == nullptr) refuse("it needs the library {} (ABI {}), which cannot be loaded", name, abi_version);
  }

  template <class Function>
  [[nodiscard]] Function* find(const char* function) const {
    void* const address = platform::find_function(handle_, function);
    if (address == nullptr) refuse("it needs a newer version of the library {}, with {}", name_, function);
    return reinterpret_cast<Function*>(address);
  }

private:
  const char* name_;
  void* handle_;
};

}  // namespace mote::app

/// Declares a member that points to one of the library's C functions, and has its name.
#define MOTE_LAZY_FUNCTION_AS(library, name, Type) std::add_pointer_t<Type> name = (library).find<Type>(#name)

/// The same, with the type that the library's header gives it.
#define MOTE_LAZY_FUNCTION(library, name) MOTE_LAZY_FUNCTION_AS(library, name, decltype(::name))
