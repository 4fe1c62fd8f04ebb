# What `cmake --install` puts where. The components are `library` and `programs`.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mote)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/moteConfig.cmake.in moteConfig.cmake
                              INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(moteConfigVersion.cmake COMPATIBILITY SameMinorVersion)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS mote EXPORT moteStaticTargets)
install(TARGETS mote_c EXPORT moteSharedTargets)
foreach(targets moteStaticTargets moteSharedTargets)
  install(EXPORT ${targets} NAMESPACE mote:: DESTINATION ${package_folder})
endforeach()
install(DIRECTORY include/mote TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/moteConfig.cmake ${PROJECT_BINARY_DIR}/moteConfigVersion.cmake cmake/FindWebGPU.cmake
        DESTINATION ${package_folder})

if(MOTE_BUILD_APPS)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
  install(TARGETS mote_cli)
  if(MOTE_BUILD_VIEWER)
    install(TARGETS mote_viewer)
  endif()
  if(WIN32 AND WebGPU_RUNTIME_LIBRARY)
    install(FILES ${WebGPU_RUNTIME_LIBRARY} TYPE BIN)
  endif()
  install(FILES LICENSE TYPE DOC)
  # To read and to start from, laid out as in a checkout so that the manual's links lead somewhere.
  set(reading_folder ${CMAKE_INSTALL_DATADIR}/mote)
  install(DIRECTORY bench docs effects examples include shaders DESTINATION ${reading_folder}
          REGEX "/(thumbnails|node_modules|build)$" EXCLUDE)
  install(FILES LICENSE README.md environment.yml DESTINATION ${reading_folder})
  install(FILES web/README.md DESTINATION ${reading_folder}/web)
endif()
