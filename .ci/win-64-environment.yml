# The Windows DLLs that .ci/windows installs into .build/win-64. They all have C APIs, so MinGW can call them.
channels: [conda-forge, nodefaults]
dependencies:
  - assimp=6
  - fontconfig
  - freetype
  - fribidi
  - harfbuzz
  - libdeflate
  - libjpeg-turbo
  - libpng
  - librsvg
  - libwebp-base
  - reproc
  - zlib
