# What ./mote and ./test install into .build/env.
channels: [conda-forge, nodefaults]
dependencies:
  - cxx-compiler
  # The oldest glibc that the programs run on.
  - sysroot_linux-64=2.28
  - cmake>=3.25
  - ninja
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - libvulkan-loader
  - mesa-lavapipe>=26
  - tomlplusplus=3.3
  - glm
  - fmt
  - fast_float
  - nlohmann_json
  - cli11
  - libpng
  - libjpeg-turbo
  - libdeflate
  - openexr
  - zlib
  - indicators
  - ffmpeg>=8
  # For tests and packages.
  - gtest
  - taplo
  - parallel
  - patchelf
  - libegl
  - xorg-libxext
  # The viewer's window, and its type.
  - glfw>=3.4
  - imgui=1.92.8
  - xorg-xorgproto
  - libvulkan-headers
  - font-ttf-ubuntu
