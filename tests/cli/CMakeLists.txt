find_package(PNG REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_executable(mote_cli_tests ${files})
target_link_libraries(mote_cli_tests PRIVATE mote_app PNG::PNG nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
target_compile_definitions(mote_cli_tests PRIVATE MOTE_PROGRAM="$<TARGET_FILE:mote_cli>")
add_dependencies(mote_cli_tests mote_cli)
gtest_discover_tests(mote_cli_tests TEST_PREFIX cli. PROPERTIES LABELS cli TIMEOUT 600)
