# The toolchain of .ci/windows.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CXX_COMPILER ${CMAKE_CURRENT_LIST_DIR}/../.build/mingw/bin/x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER ${CMAKE_CURRENT_LIST_DIR}/../.build/mingw/bin/x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
# GNU ld and ar take about a minute over the many sections of an unoptimised unity build, and LLD under a second.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -s -fuse-ld=lld -B/usr/bin")
