cmake_minimum_required(VERSION 3.22)
project(tensorls VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# The interpreter waits mostly for its own instructions, so the larger code of -O3 is no faster.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
option(TENSORLS_BUILD_TESTS "Build the tests" OFF)
set(TENSORLS_SANITIZERS "" CACHE STRING "What to pass to -fsanitize=")

if(TENSORLS_SANITIZERS)
  add_compile_options(-fsanitize=${TENSORLS_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${TENSORLS_SANITIZERS})
endif()

add_library(tensorls_options INTERFACE)
target_include_directories(tensorls_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(tensorls_options INTERFACE -Wall -Wextra -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # It fires falsely on `"literal" + std::string`.
  target_compile_options(tensorls_options INTERFACE -Wno-restrict)
endif()

add_subdirectory(grammar)
add_subdirectory(analysis)
add_subdirectory(runtime)
add_subdirectory(server)

if(TENSORLS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
