# The C API as one WebAssembly module with no JavaScript of Emscripten's. src/wasm/ supplies what it imports.
# It exports only the functions that the TypeScript calls, so that the rest are not downloaded.
file(GLOB_RECURSE callers CONFIGURE_DEPENDS src/*.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${callers})
set(exports "")
foreach(caller IN LISTS callers)
  file(READ ${caller} code)
  string(REGEX MATCHALL "\\.mote_[a-z_]+" calls "${code}")
  list(APPEND exports ${calls})
endforeach()
list(REMOVE_DUPLICATES exports)
list(TRANSFORM exports REPLACE "^\\." ",_")
list(JOIN exports "" exports)

add_executable(mote_wasm $<TARGET_OBJECTS:mote_c_api> deferred.cpp libm.cpp strerror.cpp)
# Code generation adds calls to libm after link-time optimisation, which would have dropped the functions by then.
set_source_files_properties(libm.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "-fno-lto;-fno-virtual-function-elimination;-fno-builtin")
set_target_properties(mote_wasm PROPERTIES OUTPUT_NAME mote SUFFIX .wasm LINKER_LANGUAGE CXX)
target_link_libraries(mote_wasm PRIVATE mote_stage)
# Linking above -O1 would run Binaryen, which scripts/build.ts does instead, with the functions' names.
target_link_options(mote_wasm PRIVATE
  -O1 --profiling-funcs --no-entry -sEXPORTED_FUNCTIONS=_malloc,_free,_fail_as_deferred${exports}
  -sERROR_ON_UNDEFINED_SYMBOLS=0 -sASSERTIONS=0 -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB
  -sSTACK_SIZE=512KB -Wno-version-check LINKER:--lto-O2,--stack-first)

target_compile_options(mote_effect PRIVATE "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/float_from_chars.hpp")
# scripts/binaryen.ts splits the module at this layer's functions, which link-time optimisation would inline.
target_compile_options(mote_asset PRIVATE -fno-lto -fno-virtual-function-elimination)
