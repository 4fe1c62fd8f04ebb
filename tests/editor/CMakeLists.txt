# Nothing here links to WebGPU, so that the build with sanitizers stays small.
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_executable(mote_editor_tests ${files} ${PROJECT_SOURCE_DIR}/src/stage/governor.cpp
  ${PROJECT_SOURCE_DIR}/src/stage/rasteriser_chooser.cpp ${PROJECT_SOURCE_DIR}/src/stage/camera.cpp)
target_include_directories(mote_editor_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(mote_editor_tests PRIVATE mote_document mote_test_folder JPEG::JPEG PNG::PNG GTest::gmock GTest::gtest_main)
gtest_discover_tests(mote_editor_tests TEST_PREFIX editor.
  DISCOVERY_TIMEOUT ${discovery_timeout} PROPERTIES LABELS cpu TIMEOUT 300)
