# Defines hitmask::hitmask, the shared library, and hitmask::static.
if(TARGET hitmask::hitmask)
  return()
endif()

# The real path, since this file may have been found through a link such as /lib.
get_filename_component(_hitmask_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_hitmask_prefix "${_hitmask_prefix}/../../.." ABSOLUTE)

add_library(hitmask::hitmask SHARED IMPORTED)
set_target_properties(hitmask::hitmask PROPERTIES
  IMPORTED_LOCATION "${_hitmask_prefix}/lib/@SONAME@"
  IMPORTED_SONAME "@SONAME@"
  INTERFACE_INCLUDE_DIRECTORIES "${_hitmask_prefix}/include")

add_library(hitmask::static STATIC IMPORTED)
set_target_properties(hitmask::static PROPERTIES
  IMPORTED_LOCATION "${_hitmask_prefix}/lib/libhitmask.a"
  INTERFACE_INCLUDE_DIRECTORIES "${_hitmask_prefix}/include"
  INTERFACE_LINK_LIBRARIES "@SYSTEM_LIBRARIES@")

unset(_hitmask_prefix)
