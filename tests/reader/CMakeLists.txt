# Nothing here links to WebGPU, so that the build with sanitizers stays small.
file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_executable(mote_reader_tests ${files} ${PROJECT_SOURCE_DIR}/src/sim/timeline.cpp)
target_link_libraries(mote_reader_tests PRIVATE mote_compile GTest::gmock GTest::gtest_main)
set(samples ${CMAKE_CURRENT_SOURCE_DIR}/samples)
mote_embed(mote_reader_tests mote::test::samples ${samples} ${samples}/*)
gtest_discover_tests(mote_reader_tests TEST_PREFIX reader.
  DISCOVERY_TIMEOUT ${discovery_timeout} PROPERTIES LABELS cpu TIMEOUT 300)
