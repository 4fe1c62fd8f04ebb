# The standard scenes, and what `mote bench` measures them against.
add_library(mote_bench STATIC baselines.cpp measure.cpp scenes.cpp)
target_include_directories(mote_bench PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(mote_bench PUBLIC mote_app PRIVATE mote_gpu)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
mote_embed(mote_bench mote::bench::files ${here} ${here}/*.wgsl ${here}/*.toml)

add_executable(mote_soak soak.cpp)
target_link_libraries(mote_soak PRIVATE mote_app)
