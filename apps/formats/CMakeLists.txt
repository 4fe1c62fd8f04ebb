# The model formats that need no other library. The browser package compiles them too, so they use no threads or files.
file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_library(mote_formats STATIC ${files})
target_include_directories(mote_formats PUBLIC ${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(mote_formats PUBLIC fmt::fmt PRIVATE FastFloat::fast_float mote_asset)
