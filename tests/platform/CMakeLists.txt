add_executable(mote_test_child child.cpp)
target_link_libraries(mote_test_child PRIVATE mote_files)

file(GLOB files CONFIGURE_DEPENDS *_test.cpp)
add_executable(mote_platform_tests ${files})
target_link_libraries(mote_platform_tests PRIVATE mote_test_folder GTest::gmock GTest::gtest_main)
target_compile_definitions(mote_platform_tests PRIVATE MOTE_TEST_CHILD="$<TARGET_FILE_NAME:mote_test_child>")
add_dependencies(mote_platform_tests mote_test_child)
gtest_discover_tests(mote_platform_tests TEST_PREFIX platform.
  DISCOVERY_TIMEOUT ${discovery_timeout} PROPERTIES LABELS cpu TIMEOUT 120)

if(WIN32)
  add_library(mote_after_windows_h OBJECT after_windows_h.cpp)
  target_link_libraries(mote_after_windows_h PRIVATE mote::mote)
endif()
