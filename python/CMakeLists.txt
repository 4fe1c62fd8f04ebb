# The stable ABI lets one build serve every CPython from 3.12.
find_package(Python 3.12 REQUIRED COMPONENTS Interpreter Development.Module Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind 2.4 CONFIG REQUIRED)

mote_check_includes(src binding common export gpu base scatter wgsl)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(mote_extension STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(mote_extension PRIVATE src)
target_compile_definitions(mote_extension PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
target_link_libraries(mote_extension PRIVATE mote_export mote_gpu)
set(kernels ${CMAKE_CURRENT_SOURCE_DIR}/src/scatter)
mote_embed(mote_extension mote::python::kernel_files ${kernels} ${kernels}/*.wgsl)
mote_share_structs(mote_extension ${kernels}/shared.wgsl)
if(LINUX)
  # Another extension may hold other versions of the same libraries' symbols.
  target_link_options(mote_extension PRIVATE LINKER:--exclude-libs,ALL)
endif()

# nanobind compiles its own sources here, and they are not ours to lint.
get_directory_property(targets BUILDSYSTEM_TARGETS)
list(FILTER targets INCLUDE REGEX "^nanobind")
set_target_properties(${targets} PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
set_property(TARGET ${targets} APPEND PROPERTY COMPILE_OPTIONS -w)

# The whole package, in a folder that can go on PYTHONPATH.
set(package ${CMAKE_CURRENT_BINARY_DIR}/mote)
set_target_properties(mote_extension PROPERTIES OUTPUT_NAME _mote LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} mote/*.py mote/*.pyi mote/py.typed)
list(TRANSFORM files PREPEND ${CMAKE_CURRENT_BINARY_DIR}/ OUTPUT_VARIABLE copies)
list(TRANSFORM files PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
add_custom_command(OUTPUT ${copies} COMMAND ${CMAKE_COMMAND} -E copy ${files} ${package} DEPENDS ${files} VERBATIM)
add_custom_target(mote_python ALL DEPENDS mote_extension ${copies})

# Only on request, since its prefix is a site-packages folder.
install(TARGETS mote_extension LIBRARY DESTINATION mote COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${files} DESTINATION mote COMPONENT python EXCLUDE_FROM_ALL)
