# What scripts/package builds the conda package with.
channels: [conda-forge, nodefaults]
dependencies:
  - rattler-build
