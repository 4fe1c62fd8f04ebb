# The library needs only the headers of its dependencies, so a WebAssembly build borrows the native ones from the folder
# MOTE_WASM_HEADERS. They are linked one by one, since the rest of that folder would hide Emscripten's own.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers}/webgpu)
foreach(name fmt glm nlohmann toml++)
  file(CREATE_LINK ${MOTE_WASM_HEADERS}/${name} ${headers}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ${MOTE_WASM_HEADERS}/webgpu.h ${headers}/webgpu/webgpu.h SYMBOLIC)

foreach(target FastFloat::fast_float fmt::fmt glm::glm WebGPU::WebGPU)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${headers})
endforeach()
target_include_directories(FastFloat::fast_float BEFORE INTERFACE ${PROJECT_SOURCE_DIR}/web/include)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY FMT_USE_LOCALE=0 FMT_OPTIMIZE_SIZE=2)
set(TOMLPLUSPLUS_INCLUDE_DIR ${headers})
