# The browser's tests are in web/test. They set up the web toolchain, and so only ./test's preset runs them.
add_executable(mote_list_shaders list_shaders.cpp)
find_package(nlohmann_json REQUIRED)
target_link_libraries(mote_list_shaders PRIVATE mote_bench mote_compile nlohmann_json::nlohmann_json)

if(MOTE_TEST_WEB)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/test/*.test.js)
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_test(NAME web.${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/web node --test ${file})
    set_tests_properties(web.${name} PROPERTIES LABELS web TIMEOUT 1200)
  endforeach()
  # The longest starts first.
  set_tests_properties(web.shipped PROPERTIES COST 300)
endif()
