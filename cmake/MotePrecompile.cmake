# Shares one precompiled header between the layers of src/, for builds that compile it file by file, as a host's does.
# It is for GCC, which ignores a precompiled header that does not suit a file's flags, where other compilers fail.
target_precompile_headers(mote_base PRIVATE <algorithm> <cmath> <functional> <map> <memory> <optional> <span> <string>
                          <variant> <vector> <fmt/format.h> <glm/mat4x4.hpp>)
get_directory_property(targets DIRECTORY src BUILDSYSTEM_TARGETS)
# mote_asset has optimisation flags of its own.
list(REMOVE_ITEM targets mote_base mote_asset)
foreach(target IN LISTS targets)
  get_target_property(layers ${target} MOTE_LAYERS)
  if(layers)
    target_precompile_headers(${target} REUSE_FROM mote_base)
  endif()
endforeach()
