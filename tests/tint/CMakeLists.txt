# For ./check, which needs a browser and so is not one of ctest's tests.
add_executable(mote_list_shaders list_shaders.cpp)
find_package(nlohmann_json REQUIRED)
target_link_libraries(mote_list_shaders PRIVATE mote_bench mote_compile nlohmann_json::nlohmann_json)
