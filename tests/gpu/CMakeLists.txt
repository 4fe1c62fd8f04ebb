include(CheckLinkerFlag)
find_package(glm REQUIRED)

file(GLOB files CONFIGURE_DEPENDS *.cpp support/*.cpp)
add_executable(mote_gpu_tests ${files})
target_include_directories(mote_gpu_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(mote_gpu_tests PRIVATE
  mote_editor mote_gpu GTest::gtest_main $<IF:$<TARGET_EXISTS:glm::glm-header-only>,glm::glm-header-only,glm::glm>)

# The linker sends each function that calls/counters.cpp names through its counter.
check_linker_flag(CXX LINKER:--wrap=wgpuDevicePoll MOTE_LINKER_WRAPS)
if(MOTE_LINKER_WRAPS)
  target_sources(mote_gpu_tests PRIVATE calls/counters.cpp calls/calls_test.cpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS calls/counters.cpp)
  file(STRINGS calls/counters.cpp wrapped REGEX "^COUNT\\(")
  list(TRANSFORM wrapped REPLACE "^COUNT\\(([A-Za-z]+),.*" "LINKER:--wrap=\\1")
  target_link_options(mote_gpu_tests PRIVATE ${wrapped})
else()
  message(STATUS "This linker has no --wrap, so the tests that count WebGPU calls are left out")
endif()

gtest_discover_tests(mote_gpu_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
  DISCOVERY_TIMEOUT ${discovery_timeout} PROPERTIES LABELS gpu TIMEOUT 600)
