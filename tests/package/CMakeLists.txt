foreach(check installed fetched tarball wheel)
  add_test(NAME package.${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${check} ${PROJECT_BINARY_DIR})
  set_tests_properties(package.${check} PROPERTIES LABELS package TIMEOUT 900
    ENVIRONMENT "CMAKE=${CMAKE_COMMAND};CXX=${CMAKE_CXX_COMPILER};CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}")
endforeach()
# That script packs the build that ./mote makes.
if(NOT PROJECT_BINARY_DIR STREQUAL ${PROJECT_SOURCE_DIR}/.build/env-build)
  set_tests_properties(package.tarball package.wheel PROPERTIES DISABLED ON)
endif()
