find_package(OpenEXR REQUIRED)
find_package(PNG REQUIRED)
find_package(libzip REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(MOTE_WEBP_DEMUX NAMES webpdemux libwebpdemux REQUIRED)
find_program(MOTE_TAPLO taplo)

add_library(mote_command_line STATIC command_line.cpp)
target_link_libraries(mote_command_line PUBLIC mote_test_folder nlohmann_json::nlohmann_json GTest::gmock)
target_compile_definitions(mote_command_line PUBLIC MOTE_PROGRAM="$<TARGET_FILE:mote_cli>")

file(GLOB files CONFIGURE_DEPENDS *_test.cpp)
add_executable(mote_cli_tests ${files})
target_link_libraries(mote_cli_tests PRIVATE mote_command_line mote_app OpenEXR::OpenEXR PNG::PNG libzip::zip
  ${MOTE_WEBP_DEMUX} GTest::gtest_main)
target_compile_definitions(mote_cli_tests PRIVATE
  MOTE_TAPLO="${MOTE_TAPLO}" MOTE_EVERYTHING="${PROJECT_SOURCE_DIR}/tests/reader/samples/everything.toml")
add_dependencies(mote_cli_tests mote_cli)
gtest_discover_tests(mote_cli_tests TEST_PREFIX cli.
  DISCOVERY_TIMEOUT ${discovery_timeout} PROPERTIES LABELS cli TIMEOUT 600)
