# `check` copies this project out of the checkout, and adds the README's example to it.
cmake_minimum_required(VERSION 3.19)
project(hitmask_tests C CXX)

foreach(unfit 99 0.0...<0.2)
  find_package(hitmask ${unfit} QUIET)
  if(hitmask_FOUND)
    message(FATAL_ERROR "hitmask ${hitmask_VERSION} was taken for ${unfit}")
  endif()
endforeach()
find_package(hitmask 0.1 REQUIRED)
add_subdirectory(readme)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 20)
# As system headers, hitmask's would be spared the warnings.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror
                    -Wno-missing-field-initializers)

add_executable(c_calls calls.c)
target_link_libraries(c_calls PRIVATE hitmask::static)
add_executable(cpp_calls calls.cpp)
target_link_libraries(cpp_calls PRIVATE hitmask::hitmask)
add_executable(defaults defaults.cpp)
target_link_libraries(defaults PRIVATE hitmask::hitmask)
add_executable(views views.cpp)
target_link_libraries(views PRIVATE hitmask::hitmask)
add_executable(floors floors.cpp)
target_link_libraries(floors PRIVATE hitmask::hitmask)
add_executable(replay replay.cpp)
target_link_libraries(replay PRIVATE hitmask::static)
