find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(docs)
add_subdirectory(reader)
add_subdirectory(gpu)
add_subdirectory(cli)
add_subdirectory(tint)
