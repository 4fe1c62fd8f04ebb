find_package(glfw3 3.4 REQUIRED)
find_package(imgui REQUIRED)

file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_executable(mote_viewer ${files})
set_target_properties(mote_viewer PROPERTIES OUTPUT_NAME mote-view)
target_link_libraries(mote_viewer PRIVATE mote_command mote_editor mote_window_system imgui::imgui glfw nlohmann_json::nlohmann_json)
# `mote view` is the way in.
add_dependencies(mote_viewer mote_cli)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
mote_embed(mote_viewer mote::viewer::resources ${here} ${here}/*.wgsl)
mote_embed(mote_viewer mote::viewer::fonts ${MOTE_FONT_DIR} ${MOTE_FONT_DIR}/Ubuntu-[RM].ttf ${MOTE_FONT_DIR}/UbuntuMono-R.ttf)
