# What ./mote and ./test install into .build/env on Linux. On Windows and macOS, give it to micromamba or mamba, and
# supply wgpu-native yourself: see docs/building.md.
channels: [conda-forge, nodefaults]
dependencies:
  - cxx-compiler
  # The oldest glibc that the programs run on.
  - sel(linux): sysroot_linux-64=2.28
  - cmake>=3.25
  - ninja
  - sel(linux): wgpu-native=27.0.4.0
  - sel(linux): webgpu-headers=0.0.0.2024.11.12.bac5208
  - sel(linux): libvulkan-loader
  - sel(linux): mesa-lavapipe>=26
  - tomlplusplus=3.3
  - glm
  - fmt
  - fast_float
  - nlohmann_json
  - cli11
  - libpng
  - libjpeg-turbo
  - libdeflate
  - libzip
  - openexr
  - zlib
  - assimp>=6
  - freetype
  - fribidi
  - harfbuzz
  - librsvg
  - libwebp-base
  - indicators
  - reproc>=14.2.5
  - ffmpeg>=8
  # The Python package.
  - python=3.13
  - nanobind
  - numpy
  - scikit-build-core
  # For tests and packages.
  - pytest
  - python-build
  - gtest
  - taplo
  - sel(unix): parallel
  - sel(linux): patchelf
  - sel(linux): libegl
  - sel(linux): xorg-libxext
  # The viewer's window, and its type.
  - glfw>=3.4
  - imgui=1.92.8
  - sel(linux): xorg-xorgproto
  - libvulkan-headers
  - font-ttf-ubuntu
