# libFuzzer comes with Clang.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=19
  - compiler-rt=19
  - gxx=14
  - sysroot_linux-64=2.28
