# Nothing here links to WebGPU, so that the build with sanitizers stays small.
find_package(libdeflate REQUIRED)
find_package(nlohmann_json REQUIRED)
file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_executable(mote_import_tests ${files} ${PROJECT_SOURCE_DIR}/src/stage/camera.cpp)
target_link_libraries(mote_import_tests PRIVATE mote_asset mote_document mote_import mote_test_folder
  libdeflate::libdeflate_shared nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
target_compile_definitions(mote_import_tests PRIVATE MOTE_FONT_DIR="${MOTE_FONT_DIR}")
set(samples ${CMAKE_CURRENT_SOURCE_DIR}/samples)
mote_embed(mote_import_tests mote::test::model_samples ${samples} ${samples}/*)
gtest_discover_tests(mote_import_tests TEST_PREFIX import.
  DISCOVERY_TIMEOUT ${discovery_timeout} PROPERTIES LABELS cpu TIMEOUT 300)
