# What .ci/lint installs into .build/lint. clang-tidy needs the headers that come with clang.
channels: [conda-forge, nodefaults]
dependencies:
  - clang=22
  - clang-tools=22
  - shellcheck
