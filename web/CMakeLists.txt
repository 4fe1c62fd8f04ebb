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

# Code generation adds calls to libm after link-time optimisation, which would have dropped the functions by then.
set_source_files_properties(libm.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "-fno-lto;-fno-virtual-function-elimination;-fno-builtin")

function(mote_add_module target name exports)
  add_executable(${target} ${ARGN} libm.cpp strerror.cpp)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm LINKER_LANGUAGE CXX)
  # Linking above -O1 would run Binaryen, which scripts/build.ts does instead, with the functions' names.
  target_link_options(${target} PRIVATE
    -O1 --profiling-funcs --no-entry -sEXPORTED_FUNCTIONS=_malloc,_free,${exports} -sERROR_ON_UNDEFINED_SYMBOLS=0
    -sASSERTIONS=0 -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB -sSTACK_SIZE=512KB -Wno-version-check
    LINKER:--lto-O2,--stack-first)
endfunction()

mote_add_module(mote_wasm mote _fail_as_deferred${exports} $<TARGET_OBJECTS:mote_c_api> deferred.cpp)
target_link_libraries(mote_wasm PRIVATE mote_stage)
target_compile_options(mote_effect PRIVATE "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/float_from_chars.hpp")
# scripts/binaryen.ts splits the module at this layer's functions, which link-time optimisation would inline.
target_compile_options(mote_asset PRIVATE -fno-lto -fno-virtual-function-elimination)

# The readers of the native programs, in a second module that only effects with models fetch.
add_subdirectory(${PROJECT_SOURCE_DIR}/apps/formats formats)
mote_add_module(mote_importer importer _import_model,_is_gltf importer.cpp)
target_link_libraries(mote_importer PRIVATE mote_formats mote_base WebGPU::WebGPU)
add_dependencies(mote_wasm mote_importer)

# What the playground shares with the viewer, in a third module that is not in the package.
add_subdirectory(${PROJECT_SOURCE_DIR}/apps/editing editing)
mote_add_module(mote_editing_wasm editing _call_editing editing.cpp ${PROJECT_SOURCE_DIR}/src/stage/camera.cpp)
target_link_libraries(mote_editing_wasm PRIVATE mote_editing WebGPU::WebGPU)
target_compile_options(mote_editing PRIVATE "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/float_from_chars.hpp")
add_dependencies(mote_wasm mote_editing_wasm)
