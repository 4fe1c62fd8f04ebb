# The Windows DLLs that .ci/windows installs into .build/win-64. They are all C, so MinGW can link to them.
channels: [conda-forge, nodefaults]
dependencies:
  - libdeflate
  - libjpeg-turbo
  - libpng
  - libwebp-base
  - reproc
  - zlib
