# What .ci/lint installs into .build/lint. clang-tidy needs the headers that come with clang.
channels: [conda-forge, nodefaults]
dependencies:
  - clang=22
  - clang-tools=22
  - shellcheck
  - ruff=0.16
  - mypy=1.20
  # For their types.
  - python=3.13
  - numpy
  - pytest
