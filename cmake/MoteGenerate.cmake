# Sources that are made at build time.

# Defines `const std::map<std::string_view, std::string_view>& FUNCTION()` in TARGET: the files below ROOT that match
# the patterns, by relative path.
function(mote_embed target function root)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${root} ${ARGN})
  list(TRANSFORM files PREPEND ${root}/ OUTPUT_VARIABLE paths)
  string(MAKE_C_IDENTIFIER ${function} name)
  set(output ${PROJECT_BINARY_DIR}/generated/${name}.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  set(minify "")
  if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
    # The browser package embeds only shaders, and is a download.
    set(minifier ${PROJECT_SOURCE_DIR}/web/scripts/minify-wgsl.ts)
    # The minifier keeps the names that C++ mentions.
    set(cpp ${PROJECT_SOURCE_DIR}/src)
    file(GLOB_RECURSE cpp_files CONFIGURE_DEPENDS ${cpp}/*.cpp ${cpp}/*.hpp)
    set(splitter ${PROJECT_SOURCE_DIR}/web/scripts/split-shaders.ts)
    set(minified ${PROJECT_BINARY_DIR}/minified)
    set(minify
      COMMAND ${CMAKE_COMMAND} -E rm -rf ${minified}
      COMMAND node ${minifier} ${root} ${minified} ${cpp}
      COMMAND node ${splitter} ${minified} ${PROJECT_BINARY_DIR}/deferred-shaders.json
      DEPENDS ${minifier} ${splitter} ${PROJECT_SOURCE_DIR}/web/scripts/deferred.ts ${cpp_files})
    target_compile_definitions(${target} PRIVATE MOTE_DEFERS_SHADERS)
    set(root ${minified})
  endif()
  add_custom_command(
    OUTPUT ${output}
    ${minify}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DROOT=${root} "-DFILES=${files}" -DOUTPUT=${output} -P ${script}
    DEPENDS ${paths} ${script}
    COMMENT "Embedding ${function}"
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  # It is data, and so is kept apart from what is linted.
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Makes "wgsl/NAME.hpp" from each shaders/shared/NAME.wgsl and each solver's NAME/shared.wgsl, for TARGET and those that
# link to it. Files that follow TARGET take the place of those.
function(mote_share_structs target)
  set(root ${PROJECT_SOURCE_DIR}/shaders)
  set(files ${ARGN})
  if(NOT files)
    file(GLOB files CONFIGURE_DEPENDS ${root}/shared/*.wgsl ${root}/sim/solvers/*/shared.wgsl)
  endif()
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/wgsl_to_cpp.cmake)
  foreach(file IN LISTS files)
    string(REGEX REPLACE "/shared.wgsl$" "" name ${file})
    cmake_path(GET name STEM name)
    set(output ${PROJECT_BINARY_DIR}/generated/wgsl/${name}.hpp)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${output} -P ${script}
      DEPENDS ${file} ${script}
      COMMENT "Declaring the structs of ${name} in C++"
      VERBATIM)
    target_sources(${target} PRIVATE ${output})
  endforeach()
  target_include_directories(${target} PUBLIC ${PROJECT_BINARY_DIR}/generated)
endfunction()

# Makes "wgsl/bindings.hpp", for TARGET and those that link to it.
function(mote_name_bindings target)
  set(root ${PROJECT_SOURCE_DIR}/shaders)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${root}/*.wgsl)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/binding_names.cmake)
  set(output ${PROJECT_BINARY_DIR}/generated/wgsl/bindings.hpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DOUTPUT=${output} -P ${script}
    DEPENDS ${files} ${script}
    COMMENT "Declaring the shaders' bindings in C++"
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
