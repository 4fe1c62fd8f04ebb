find_package(CLI11 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(JPEG REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(indicators REQUIRED)
find_package(libdeflate REQUIRED)
find_package(libzip REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(reproc REQUIRED)
# Without the Ubuntu fonts, text is set in the system's, and the viewer uses ImGui's own.
find_path(MOTE_FONT_DIR Ubuntu-R.ttf PATHS ${CMAKE_PREFIX_PATH} /usr/share PATH_SUFFIXES fonts fonts/truetype/ubuntu)

# Each folder, and those that it may include from. Only the benchmark sees the inside of the library, but for the
# triangulation and arithmetic that the readers of models share with it, and the editors' use of its parsers.
include(MoteCheckIncludes)
mote_check_includes(platform)
mote_check_includes(formats asset base)
mote_check_includes(import base formats platform)
mote_check_includes(common formats import platform)
mote_check_includes(command common platform)
mote_check_includes(export common)
mote_check_includes(editing asset base effect)
mote_check_includes(editor asset base common editing import)
mote_check_includes(bench common base gpu)
mote_check_includes(cli bench command common export platform)
mote_check_includes(viewer command common editing editor platform)

add_subdirectory(editing)
add_subdirectory(formats)
add_subdirectory(import)
add_subdirectory(platform)

# Files and processes, with no GPU in them.
add_library(mote_files STATIC
  common/archive.cpp common/effect_file.cpp common/exif.cpp common/exit_hook.cpp common/files.cpp common/image.cpp
  common/interrupt.cpp common/jpeg.cpp common/model_file.cpp common/png.cpp common/process.cpp)
target_include_directories(mote_files PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(mote_files PUBLIC fmt::fmt mote_platform
  PRIVATE mote_import JPEG::JPEG PNG::PNG Threads::Threads libdeflate::libdeflate_shared libzip::zip reproc
          $<LINK_ONLY:mote_effect>)
set(effects ${PROJECT_SOURCE_DIR}/effects)
mote_embed(mote_files mote::app::shipped_files ${effects}
  ${effects}/*.toml ${effects}/*.wgsl ${effects}/*.png ${effects}/*.svg ${effects}/*.obj ${effects}/*.glb ${effects}/*.fga)

add_library(mote_app STATIC common/gpu.cpp common/offline_player.cpp common/play_options.cpp common/render_target.cpp)
target_link_libraries(mote_app PUBLIC mote_files mote::mote)

file(GLOB command_files CONFIGURE_DEPENDS command/*.cpp)
add_library(mote_command STATIC ${command_files})
target_compile_definitions(mote_command PUBLIC MOTE_VERSION="${PROJECT_VERSION}")
target_link_libraries(mote_command PUBLIC mote_app PRIVATE CLI11::CLI11 FastFloat::fast_float indicators::indicators)

# Frames, from the GPU to their files.
file(GLOB export_files CONFIGURE_DEPENDS export/*.cpp)
add_library(mote_export STATIC ${export_files})
target_compile_definitions(mote_export PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
target_link_libraries(mote_export PUBLIC mote_app PRIVATE OpenEXR::OpenEXR Threads::Threads)

# The standard scenes, and what `mote bench` measures them against.
file(GLOB bench_files CONFIGURE_DEPENDS bench/*.cpp)
add_library(mote_bench STATIC ${bench_files})
target_link_libraries(mote_bench PUBLIC mote_app PRIVATE mote_gpu)
set(scenes ${PROJECT_SOURCE_DIR}/bench)
mote_embed(mote_bench mote::bench::files ${scenes} ${scenes}/*.wgsl ${scenes}/*.toml)

file(GLOB cli_files CONFIGURE_DEPENDS cli/*.cpp)
add_executable(mote_cli ${cli_files})
set_target_properties(mote_cli PROPERTIES OUTPUT_NAME mote)
target_link_libraries(mote_cli PRIVATE mote_command mote_export mote_bench nlohmann_json::nlohmann_json)

# The editor's work, with no window in it.
add_library(mote_document STATIC editor/asset_files.cpp editor/document.cpp editor/export_job.cpp editor/thumbnail.cpp)
target_link_libraries(mote_document PUBLIC mote_editing mote_files PRIVATE nlohmann_json::nlohmann_json)
add_library(mote_editor STATIC editor/playback.cpp editor/screenshot.cpp)
target_link_libraries(mote_editor PUBLIC mote_document mote_app)

if(MOTE_BUILD_VIEWER)
  add_subdirectory(viewer)
endif()
