cmake_minimum_required(VERSION 3.25)
project(embed LANGUAGES CXX)

find_package(mote 0.1 REQUIRED)
add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE mote::mote)

find_package(Threads REQUIRED)
add_executable(game game.cpp)
target_link_libraries(game PRIVATE mote::mote Threads::Threads)
target_compile_definitions(game PRIVATE EFFECTS="${CMAKE_CURRENT_SOURCE_DIR}/effects/")
