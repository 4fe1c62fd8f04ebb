find_package(nlohmann_json REQUIRED)

file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_executable(mote_snapshot_tests ${files})
target_link_libraries(mote_snapshot_tests PRIVATE mote_command_line GTest::gtest_main)
target_compile_definitions(mote_snapshot_tests PRIVATE
  MOTE_SNAPSHOTS="${CMAKE_CURRENT_SOURCE_DIR}" MOTE_EFFECTS="${PROJECT_SOURCE_DIR}/effects"
  MOTE_FAILED_SNAPSHOTS="${CMAKE_CURRENT_BINARY_DIR}/failed")
add_dependencies(mote_snapshot_tests mote_cli)

# The tests are named after files, so a new file must list them again.
file(GLOB inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/effects/*.toml scenes/*.toml)
set_target_properties(mote_snapshot_tests PROPERTIES LINK_DEPENDS "${inputs}")
gtest_discover_tests(mote_snapshot_tests TEST_PREFIX snapshot. NO_PRETTY_VALUES
  DISCOVERY_TIMEOUT ${discovery_timeout} PROPERTIES LABELS snapshot TIMEOUT 600)
