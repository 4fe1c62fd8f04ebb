find_package(Python REQUIRED COMPONENTS Interpreter)
foreach(part effects inputs output scatter)
  add_test(NAME python.${part} COMMAND ${Python_EXECUTABLE} -B -m pytest --quiet ${CMAKE_CURRENT_SOURCE_DIR}/test_${part}.py)
  set_tests_properties(python.${part} PROPERTIES LABELS python TIMEOUT 600
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;MOTE_PROGRAM=$<TARGET_FILE:mote_cli>")
endforeach()
