# The dependencies of .ci/windows. The C libraries are found as usual, as Windows DLLs. The others have no MinGW build,
# so their headers come from MOTE_HEADERS, the Linux environment's folder, which is searched after MinGW's own.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-idirafter${MOTE_HEADERS}>)
set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
set(TOMLPLUSPLUS_INCLUDE_DIR ${MOTE_HEADERS})
foreach(package cli11 fastfloat fmt glfw3 glm gtest imgui indicators nlohmann_json openexr webgpu)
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
