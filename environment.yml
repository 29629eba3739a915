# What `make build` needs. The tests' engines and the linters are in tests/environment.yml.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - antlr=4.13
  - antlr-cpp-runtime=4.13
  - catch2=3
  - cli11>=2.7,<3
  - cmake>=3.25
  - gxx=14
  - libiconv
  - ninja
  - nlohmann_json=3
  - openjdk=17
  - spdlog=1.10
  - sysroot_linux-64=2.28
  - tomlplusplus=3
  - unordered_dense=4
