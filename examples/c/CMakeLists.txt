cmake_minimum_required(VERSION 3.25)
project(count LANGUAGES C)

find_package(mote 0.1 REQUIRED)
add_executable(count main.c)
target_link_libraries(count PRIVATE mote::c)
