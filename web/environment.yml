# What the first use of anything for the web installs into .build/web.
channels: [conda-forge, nodefaults]
dependencies:
  - emscripten=4.0.9
  - nodejs>=22.12
  - xz
