# The compiler that .ci/windows installs into .build/mingw. Debian 12's MinGW-w64 will not do: the std::filesystem of
# its GCC 12.2 reads a narrow path as Latin-1, whatever the code page.
channels: [conda-forge, nodefaults]
dependencies:
  - gxx_impl_win-64=15
