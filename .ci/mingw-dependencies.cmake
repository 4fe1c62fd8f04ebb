# The dependencies of .ci/windows. The C libraries are found as usual, as Windows DLLs. The others have no MinGW build,
# so their headers come from MOTE_HEADERS, the Linux environment's folder, which is searched after MinGW's own.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-idirafter${MOTE_HEADERS}>)
set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
set(TOMLPLUSPLUS_INCLUDE_DIR ${MOTE_HEADERS})
foreach(package cli11 fastfloat fmt freetype glfw3 glm gtest imgui indicators libzip nlohmann_json openexr webgpu)
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake "")
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config-version.cmake "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
endforeach()

foreach(target CLI11::CLI11 FastFloat::fast_float fmt::fmt glm::glm indicators::indicators nlohmann_json::nlohmann_json)
  add_library(${target} INTERFACE IMPORTED)
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

# What uses these cannot be linked, so no code is generated for it.
foreach(target WebGPU::WebGPU OpenEXR::OpenEXR glfw imgui::imgui)
  add_library(${target} INTERFACE IMPORTED)
  target_compile_options(${target} INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-fsyntax-only>)
endforeach()
target_include_directories(OpenEXR::OpenEXR INTERFACE ${MOTE_HEADERS}/OpenEXR ${MOTE_HEADERS}/Imath)

# These are linked by their Linux builds' lists of functions, and delay-loaded, so a test that sets no text and opens no
# archive runs without their DLLs.
foreach(library freetype fribidi harfbuzz zip)
  execute_process(COMMAND nm --dynamic --defined-only --just-symbols ${MOTE_HEADERS}/../lib/lib${library}.so
                  OUTPUT_VARIABLE functions COMMAND_ERROR_IS_FATAL ANY)
  set(stem ${CMAKE_BINARY_DIR}/${library})
  file(WRITE ${stem}.def "LIBRARY ${library}.dll\nEXPORTS\n${functions}")
  execute_process(COMMAND lld-link /machine:x64 /def:${stem}.def /out:${stem}.lib COMMAND_ERROR_IS_FATAL ANY)
  set(MOTE_${library}_LIBRARY ${stem}.lib -Wl,--delayload=${library}.dll -ldelayimp)
  set(MOTE_${library}_INCLUDE_DIR ${MOTE_HEADERS}/${library})
endforeach()
add_library(Freetype::Freetype INTERFACE IMPORTED)
target_include_directories(Freetype::Freetype INTERFACE ${MOTE_HEADERS}/freetype2)
target_link_libraries(Freetype::Freetype INTERFACE ${MOTE_freetype_LIBRARY})
add_library(libzip::zip INTERFACE IMPORTED)
target_link_libraries(libzip::zip INTERFACE ${MOTE_zip_LIBRARY})
# These two need only headers, which are found by -idirafter.
set(MOTE_assimp_INCLUDE_DIR ${CMAKE_BINARY_DIR})
set(MOTE_fontconfig_INCLUDE_DIR ${CMAKE_BINARY_DIR})

# For speed, as with the linker in mingw.cmake. A toolchain file is read too early to set this.
set(CMAKE_CXX_CREATE_STATIC_LIBRARY "lld-link /lib /out:<TARGET> <OBJECTS>")

# Debian's package of GoogleTest is its source.
set(gtest /usr/src/googletest/googletest)
set(gmock /usr/src/googletest/googlemock)
add_library(gtest STATIC ${gtest}/src/gtest-all.cc ${gmock}/src/gmock-all.cc ${gtest}/src/gtest_main.cc)
target_include_directories(gtest SYSTEM PUBLIC ${gtest}/include ${gmock}/include PRIVATE ${gtest} ${gmock})
set_target_properties(gtest PROPERTIES UNITY_BUILD ON)
add_library(GTest::gmock ALIAS gtest)
add_library(GTest::gtest_main ALIAS gtest)
