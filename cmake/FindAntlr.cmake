# Finds ANTLR 4.13: the tool (Antlr_TOOL) and the static C++ runtime (Antlr::runtime).
find_program(Antlr_TOOL antlr4)
find_path(Antlr_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime)
find_library(Antlr_LIBRARY libantlr4-runtime.a)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Antlr REQUIRED_VARS Antlr_TOOL Antlr_INCLUDE_DIR Antlr_LIBRARY)

if(Antlr_FOUND AND NOT TARGET Antlr::runtime)
  find_package(Threads REQUIRED)
  add_library(Antlr::runtime STATIC IMPORTED)
  set_target_properties(Antlr::runtime PROPERTIES
    IMPORTED_LOCATION "${Antlr_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${Antlr_INCLUDE_DIR}"
    INTERFACE_COMPILE_DEFINITIONS ANTLR4CPP_STATIC
    INTERFACE_LINK_LIBRARIES Threads::Threads)
endif()
