# The formats that need other libraries: glTF, FBX, SVG, WebP and fonts.
find_package(Freetype 2.13.1 REQUIRED)

# An imported target for a C library, from its header and any names of its binary. Not all systems give these a CMake
# package.
function(mote_find_c_library name header)
  add_library(mote_${name} INTERFACE IMPORTED)
  find_path(MOTE_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name} REQUIRED)
  target_include_directories(mote_${name} INTERFACE ${MOTE_${name}_INCLUDE_DIR})
  if(ARGN)
    find_library(MOTE_${name}_LIBRARY NAMES ${ARGN} REQUIRED)
    target_link_libraries(mote_${name} INTERFACE ${MOTE_${name}_LIBRARY})
  endif()
endfunction()

mote_find_c_library(fribidi fribidi.h fribidi)
mote_find_c_library(harfbuzz hb-ft.h harfbuzz)
mote_find_c_library(webp webp/decode.h webp libwebp)
# These, and librsvg, are loaded on first use: see lazy_library.hpp.
mote_find_c_library(assimp assimp/cimport.h)
mote_find_c_library(fontconfig fontconfig/fontconfig.h)

file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_library(mote_import STATIC ${files})
target_link_libraries(mote_import PUBLIC mote_formats
  PRIVATE mote_base mote_platform mote_assimp mote_fontconfig mote_fribidi mote_harfbuzz mote_webp
          Freetype::Freetype Threads::Threads nlohmann_json::nlohmann_json)
mote_embed(mote_import mote::app::built_in_fonts ${MOTE_FONT_DIR} ${MOTE_FONT_DIR}/Ubuntu-R.ttf)
