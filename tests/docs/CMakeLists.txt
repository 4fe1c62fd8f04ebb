add_executable(mote_reference reference.cpp)
target_link_libraries(mote_reference PRIVATE mote_effect)

add_test(NAME Docs.AreTrue
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DMOTE=$<TARGET_FILE:mote_cli>
          -DREFERENCE=$<TARGET_FILE:mote_reference> -P ${CMAKE_CURRENT_SOURCE_DIR}/check_docs.cmake)
add_test(NAME Docs.CommandsRun
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_commands $<TARGET_FILE:mote_cli> ${PROJECT_SOURCE_DIR}/docs/exporting.md)
