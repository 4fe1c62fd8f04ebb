# What both editors do to an effect's text. The playground compiles it too, so it uses no threads, files or GPU.
# Whatever links to it supplies the two camera functions of mote/stage.hpp.
file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_library(mote_editing STATIC ${files})
target_include_directories(mote_editing PUBLIC ${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(mote_editing PUBLIC mote_effect PRIVATE FastFloat::fast_float)
