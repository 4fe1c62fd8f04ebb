# For rattler-build: scripts/package conda
package:
  name: mote
  version: 0.1.0

source:
  path: ..

build:
  number: 0
  script:
    - cmake -S . -B build -G Ninja $CMAKE_ARGS -DMOTE_BUILD_TESTS=OFF -DMOTE_FONT_DIR=$PREFIX/fonts
      -DMOTE_BUILD_PYTHON=ON -DPython_EXECUTABLE=$PYTHON
    - cmake --build build --parallel $CPU_COUNT
    - cmake --install build
    # pip only packs what is built already.
    - cmake --install build --component python --prefix staged
    - $PYTHON -m pip install . --no-deps --no-build-isolation -Cwheel.cmake=false -Cwheel.platlib=true
      -Cwheel.packages=staged/mote

requirements:
  build:
    - ${{ compiler('cxx') }}
    - sysroot_linux-64 2.28.*
    - cmake >=3.25
    - ninja
  host:
    - wgpu-native ==27.0.4.0
    - webgpu-headers ==0.0.0.2024.11.12.bac5208
    - tomlplusplus 3.3.*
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
    - assimp 6.*
    - fontconfig
    - freetype
    - fribidi
    - harfbuzz
    - libwebp-base
    - indicators
    - reproc >=14.2.5
    - glfw >=3.4
    - imgui ==1.92.8
    - xorg-xorgproto
    - libvulkan-headers
    - font-ttf-ubuntu
    - python 3.13.*
    - nanobind >=2.4
    - scikit-build-core
    - pip
    # Not linked to. It is here so that the libraries above are versions that it can be installed beside.
    - ffmpeg >=8
  run:
    - wgpu-native ==27.0.4.0
    - webgpu-headers ==0.0.0.2024.11.12.bac5208
    - python
    - numpy >=1.26
    - libvulkan-loader
    - librsvg >=2.60
    # For machines with no GPU.
    - mesa-lavapipe >=26
    - ffmpeg >=8

tests:
  - script:
      - mote render embers -o embers.png --size 320x180
      - test -s embers.png
      - python -c "import mote; assert mote.scatter([[0, 0]], 'white', size=(9, 9))[4, 4, 0] == 255"

about:
  summary: A GPU-driven particle engine on WebGPU
  license: MIT
  license_file: LICENSE
