# The other files here are the scenes and shaders that apps/bench/ compiles in.
add_executable(mote_soak soak.cpp)
target_link_libraries(mote_soak PRIVATE mote_app)

add_executable(mote_loading loading.cpp)
target_link_libraries(mote_loading PRIVATE mote_app mote_gpu)
