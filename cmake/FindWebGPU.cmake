# Provides WebGPU::WebGPU from wgpu-native, which ships no CMake package. A host that has its own WebGPU defines that
# target before adding mote.
if(TARGET WebGPU::WebGPU)
  set(WebGPU_FOUND TRUE)
  return()
endif()

find_path(WebGPU_INCLUDE_DIR NAMES webgpu/webgpu.h webgpu.h)
if(WIN32)
  # Rust names the import library wgpu_native.dll.lib; a wgpu_native.lib beside it is the static library.
  find_library(WebGPU_LIBRARY NAMES wgpu_native.dll.lib wgpu_native)
  find_file(WebGPU_RUNTIME_LIBRARY NAMES wgpu_native.dll PATH_SUFFIXES bin lib)
else()
  find_library(WebGPU_LIBRARY NAMES wgpu_native)
  set(WebGPU_RUNTIME_LIBRARY "${WebGPU_LIBRARY}")
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(WebGPU REQUIRED_VARS WebGPU_LIBRARY WebGPU_RUNTIME_LIBRARY WebGPU_INCLUDE_DIR)

if(WebGPU_FOUND)
  add_library(WebGPU::WebGPU SHARED IMPORTED GLOBAL)
  set_target_properties(WebGPU::WebGPU PROPERTIES
    IMPORTED_LOCATION "${WebGPU_RUNTIME_LIBRARY}"
    IMPORTED_IMPLIB "${WebGPU_LIBRARY}"
    IMPORTED_NO_SONAME "${LINUX}"
    INTERFACE_INCLUDE_DIRECTORIES "${WebGPU_INCLUDE_DIR}")
endif()
