cmake_minimum_required(VERSION 3.25)
project(ddlport VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Converts table definitions between HiveQL, Spark SQL, GaussDB(DWS) and SAS")

option(DDLPORT_TESTS "Build the unit tests and the library benchmark" ${PROJECT_IS_TOP_LEVEL})
option(DDLPORT_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
set(DDLPORT_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
find_package(Antlr REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_library(Iconv_LIBRARY NAMES libiconv.a c)  # static where it is not part of the C library
find_package(Iconv REQUIRED)

include(Generate)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffunction-sections -fdata-sections
                    "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
if(DDLPORT_SANITIZE)
  add_compile_options(-fsanitize=${DDLPORT_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${DDLPORT_SANITIZE})
endif()
if(DDLPORT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# The library: everything but the front ends.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli|lsp)/[^/]*$")
add_library(ddlport STATIC ${library_sources} ${generated_sources})
add_library(ddlport::ddlport ALIAS ddlport)
target_precompile_headers(ddlport PRIVATE <algorithm> <functional> <map> <memory> <mutex> <optional> <set>
                          <span> <string> <unordered_map> <unordered_set> <variant> <vector>)
target_compile_features(ddlport PUBLIC cxx_std_20)
target_compile_definitions(ddlport PRIVATE DDLPORT_VERSION="${PROJECT_VERSION}")
target_include_directories(ddlport
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include> PRIVATE src)
target_include_directories(ddlport SYSTEM PRIVATE "${generated}")
target_link_libraries(ddlport PRIVATE Threads::Threads ${CMAKE_DL_LIBS}
  "$<BUILD_INTERFACE:Antlr::runtime;Iconv::Iconv;nlohmann_json::nlohmann_json;tomlplusplus::tomlplusplus>")

file(GLOB lsp_sources CONFIGURE_DEPENDS src/lsp/*.cpp)
add_library(ddlport_lsp STATIC ${lsp_sources})
target_include_directories(ddlport_lsp PUBLIC src)
target_link_libraries(ddlport_lsp PUBLIC ddlport nlohmann_json::nlohmann_json)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(ddlport_cli ${cli_sources})
set_target_properties(ddlport_cli PROPERTIES OUTPUT_NAME ddlport)
target_compile_definitions(ddlport_cli PRIVATE FMT_HEADER_ONLY)
target_link_libraries(ddlport_cli PRIVATE ddlport_lsp CLI11::CLI11 spdlog::spdlog_header_only)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT DDLPORT_SANITIZE)
  # libstdc++ is linked last, and its time zones call dladdr, so libdl must not be dropped as unused.
  target_link_options(ddlport_cli PRIVATE LINKER:--no-as-needed,-ldl -no-pie -static-libstdc++ -static-libgcc
                      LINKER:--gc-sections,--as-needed $<$<CONFIG:Release>:LINKER:--strip-debug>)
endif()

include(Install)
if(DDLPORT_TESTS OR DDLPORT_FUZZ)
  enable_testing()
  add_subdirectory(tests)
endif()
