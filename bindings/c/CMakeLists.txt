# Builds the C interface with cargo, as hitmask::hitmask (shared) and hitmask::static.
cmake_minimum_required(VERSION 3.19)
project(hitmask VERSION 0.3.0 LANGUAGES C)
include(CMakePackageConfigHelpers)

get_filename_component(root "${PROJECT_SOURCE_DIR}/../.." ABSOLUTE)
set(header "${root}/crates/ffi/include/hitmask.h")
set(HITMASK_PROFILE release CACHE STRING "Cargo's profile: release or dev")
set(HITMASK_RUST_TARGET "" CACHE STRING "Rust's target, if it is not that of this machine")
set(HITMASK_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
find_program(HITMASK_CARGO cargo REQUIRED)

string(REGEX REPLACE "^dev$" debug profile_folder "${HITMASK_PROFILE}")
set(archive "${CMAKE_STATIC_LIBRARY_PREFIX}hitmask_ffi${CMAKE_STATIC_LIBRARY_SUFFIX}")
get_filename_component(archive "${HITMASK_TARGET_DIR}/${HITMASK_RUST_TARGET}/${profile_folder}/${archive}" ABSOLUTE)
if(HITMASK_RUST_TARGET)
  set(target_option --target "${HITMASK_RUST_TARGET}")
endif()
add_custom_target(hitmask_cargo
  COMMAND "${HITMASK_CARGO}" rustc --locked --package hitmask-ffi --crate-type staticlib
          --profile "${HITMASK_PROFILE}" --target-dir "${HITMASK_TARGET_DIR}" ${target_option}
  BYPRODUCTS "${archive}" WORKING_DIRECTORY "${root}" USES_TERMINAL VERBATIM)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(STRINGS "${header}" declarations REGEX "^[a-z].*hitmask_[a-z0-9_]+\\(")
string(REGEX MATCHALL "hitmask_[a-z0-9_]+" functions "${declarations}")

# Cargo's archive has all of the shared library's code, but CMake wants a source file.
file(CONFIGURE OUTPUT empty.c CONTENT "typedef int hitmask_empty;\n")
add_library(hitmask SHARED "${PROJECT_BINARY_DIR}/empty.c")
set_target_properties(hitmask PROPERTIES SOVERSION 1)

set(static "${PROJECT_BINARY_DIR}/libhitmask.a")
set(make_static "${CMAKE_COMMAND}" -E copy "${archive}")
if(WIN32)
  set(system_libraries advapi32 bcrypt dbghelp ntdll userenv ws2_32)
  # hitmask.lib is the DLL's import library.
  set(static "${PROJECT_BINARY_DIR}/${CMAKE_STATIC_LIBRARY_PREFIX}hitmask_static${CMAKE_STATIC_LIBRARY_SUFFIX}")
  list(JOIN functions "\n" exports)
  file(CONFIGURE OUTPUT hitmask.def CONTENT "EXPORTS\n${exports}\n")
  target_sources(hitmask PRIVATE "${PROJECT_BINARY_DIR}/hitmask.def")
  set_target_properties(hitmask PROPERTIES PREFIX "")
elseif(APPLE)
  set(system_libraries m)
  foreach(function IN LISTS functions)
    target_link_options(hitmask PRIVATE "LINKER:-u,_${function},-exported_symbol,_${function}")
  endforeach()
  target_link_options(hitmask PRIVATE LINKER:-dead_strip)
else()
  set(system_libraries m pthread dl)
  list(JOIN functions "," names)
  set(make_static "${CMAKE_COMMAND}" "-DLD=${CMAKE_LINKER}" "-DNM=${CMAKE_NM}" "-DAR=${CMAKE_AR}"
      "-DOBJCOPY=${CMAKE_OBJCOPY}" "-DFUNCTIONS=${names}" "-DARCHIVE=${archive}"
      -P "${PROJECT_SOURCE_DIR}/package/hide-symbols.cmake")
  target_link_options(hitmask PRIVATE
    "LINKER:--undefined=hitmask_version,--gc-sections,-z,defs,-z,relro,-z,now")
endif()
add_custom_command(OUTPUT "${static}" COMMAND ${make_static} "${static}" DEPENDS "${archive}" VERBATIM)
add_custom_target(hitmask_archive ALL DEPENDS "${static}")
add_dependencies(hitmask_archive hitmask_cargo)

get_filename_component(static_name "${static}" NAME)
add_library(hitmask_static INTERFACE)
set_target_properties(hitmask_static PROPERTIES EXPORT_NAME static)
target_link_libraries(hitmask_static INTERFACE
  "$<BUILD_INTERFACE:${static}>" "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/lib/${static_name}>" ${system_libraries})
target_link_libraries(hitmask PRIVATE "${static}" ${system_libraries})

foreach(library hitmask hitmask_static)
  add_dependencies(${library} hitmask_archive)
  target_include_directories(${library} INTERFACE "$<INSTALL_INTERFACE:include>"
    "$<BUILD_INTERFACE:${root}/crates/ffi/include>" "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
endforeach()
add_library(hitmask::hitmask ALIAS hitmask)
add_library(hitmask::static ALIAS hitmask_static)

list(JOIN system_libraries " -l" private_libraries)
configure_file(package/hitmask.pc hitmask.pc @ONLY)
# The interface only grows, so a release serves all who ask for an earlier one.
write_basic_package_version_file(hitmask-config-version.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS hitmask hitmask_static EXPORT hitmask
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(EXPORT hitmask NAMESPACE hitmask:: FILE hitmask-config.cmake DESTINATION lib/cmake/hitmask)
install(FILES "${PROJECT_BINARY_DIR}/hitmask-config-version.cmake" DESTINATION lib/cmake/hitmask)
install(FILES "${PROJECT_BINARY_DIR}/hitmask.pc" DESTINATION lib/pkgconfig)
install(FILES "${static}" DESTINATION lib)
install(FILES "${header}" DESTINATION include)
install(DIRECTORY include/ DESTINATION include)
install(FILES "${root}/LICENSE-APACHE" "${root}/LICENSE-MIT" DESTINATION share/doc/hitmask)
