# add_layer(NAME USES layer... [LIBRARIES library...] [SOURCES file...])
#
# Makes the target ddlport_NAME of the folder src/NAME. It can include the headers of the layers that
# it uses, directly or through others, and no more: src/ itself is on no include path, only a folder
# with a link to each layer. A layer uses only earlier ones, so there can be no cycle.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LIBRARIES;SOURCES")
  set(target ddlport_${name})
  set(folder "${PROJECT_SOURCE_DIR}/src/${name}")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  add_library(${target} OBJECT ${sources} ${layer_SOURCES})

  set(root "${PROJECT_BINARY_DIR}/layers/${name}")
  file(MAKE_DIRECTORY "${root}")
  file(CREATE_LINK "${folder}" "${root}/${name}" SYMBOLIC)
  target_include_directories(${target} PUBLIC "${root}")

  foreach(used IN LISTS layer_USES)
    if(NOT TARGET ddlport_${used})
      message(FATAL_ERROR "The layer ${name} uses ${used}, which does not come before it")
    endif()
    target_link_libraries(${target} PUBLIC ddlport_${used})
  endforeach()
  target_link_libraries(${target} PUBLIC ${layer_LIBRARIES})

  if(layer_USES)
    target_precompile_headers(${target} REUSE_FROM ddlport_base)
  else()
    target_precompile_headers(${target} PRIVATE <algorithm> <functional> <map> <memory> <mutex> <optional>
                              <set> <span> <string> <unordered_map> <unordered_set> <variant> <vector>
                              <ankerl/unordered_dense.h>)
  endif()
  set_property(GLOBAL APPEND PROPERTY ddlport_objects $<TARGET_OBJECTS:${target}>)
endfunction()
