find_package(X11 REQUIRED)

file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_executable(mote_window_tests ${files})
set_source_files_properties(x11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(mote_window_tests PRIVATE mote_command_line X11::X11 GTest::gtest_main)
target_compile_definitions(mote_window_tests PRIVATE MOTE_SQUARE="${CMAKE_CURRENT_SOURCE_DIR}/square.toml")
add_dependencies(mote_window_tests mote_viewer)
gtest_discover_tests(mote_window_tests TEST_PREFIX window.
  DISCOVERY_TIMEOUT ${discovery_timeout} PROPERTIES LABELS window TIMEOUT 300)
