# What each compiler and system needs of every target.
if(MSVC)
  # Sources are UTF-8, and a unity build has more sections than an ordinary object file holds.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:/utf-8;/bigobj;/Zc:preprocessor>")
else()
  # Designated initialisers leave fields out on purpose.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
endif()
if(MINGW)
  add_compile_options(-Wa,-mbig-obj)
endif()

if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
elseif(NOT DEFINED CMAKE_INSTALL_RPATH)
  # What is installed finds libraries beside itself, and then where they were when it was built.
  if(APPLE)
    set(CMAKE_INSTALL_RPATH "@loader_path/../${CMAKE_INSTALL_LIBDIR}")
  else()
    set(CMAKE_INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
  endif()
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()
