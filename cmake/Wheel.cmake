# Read after project() when a wheel is built: finds or fetches what the build needs, and installs the program
# as one of the wheel's scripts.
option(TENSORLS_FETCH_ALL "Fetch the libraries and npm even when the system has them" OFF)

function(require_toolchain)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
    message(FATAL_ERROR "tensorls needs g++ 12 or later, but ${CMAKE_CXX_COMPILER} is version "
                        "${CMAKE_CXX_COMPILER_VERSION}. Install a newer one and name it, as in CXX=g++-12.")
  endif()
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" TENSORLS_HAS_STATIC_RUNTIME)
  if(NOT TENSORLS_HAS_STATIC_RUNTIME)
    unset(TENSORLS_HAS_STATIC_RUNTIME CACHE)
    message(FATAL_ERROR "tensorls needs the static C++ library, which Fedora and RHEL call libstdc++-static.")
  endif()
endfunction()

# Looks at files, because find_package() would bind the targets to copies that may then be passed over.
function(find_missing_libraries result)
  find_file(boost_header boost/version.hpp NO_CACHE)
  if(boost_header)
    # From 1.86, Boost.Process needs a compiled library.
    file(STRINGS ${boost_header} usable_boost REGEX "^#define BOOST_LIB_VERSION \"1_8[1-5]")
  endif()
  if(NOT usable_boost)
    list(APPEND missing "Boost 1.81 to 1.85")
  endif()
  foreach(name CLI/CLI.hpp fmt/core.h nlohmann/json.hpp spdlog/spdlog.h toml++/toml.h yaml.h libyaml.a)
    unset(found)
    find_file(found ${name} NO_CACHE)
    find_library(found ${name} NO_CACHE)
    if(NOT found)
      list(APPEND missing ${name})
    endif()
  endforeach()
  list(JOIN missing ", " missing)
  set(${result} "${missing}" PARENT_SCOPE)
endfunction()

# Into the build folder's subfolder of the group's name.
function(fetch_packages group missing)
  message(STATUS "Fetching ${group} from conda-forge. Missing here: ${missing}")
  execute_process(
    COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fetch_packages.py ${group}
            ${PROJECT_BINARY_DIR}/${group}
    RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "Cannot fetch what is missing here from conda-forge: ${missing}. "
                        "docs/install.md lists the system packages to install instead.")
  endif()
endfunction()

require_toolchain()

if(TENSORLS_FETCH_ALL)
  set(missing_libraries "all libraries, as TENSORLS_FETCH_ALL asks")
else()
  find_missing_libraries(missing_libraries)
  find_program(system_npm npm NO_CACHE)
endif()
if(missing_libraries)
  fetch_packages(libraries "${missing_libraries}")
  list(PREPEND CMAKE_PREFIX_PATH ${PROJECT_BINARY_DIR}/libraries)
  include_directories(SYSTEM ${PROJECT_BINARY_DIR}/libraries/include)
endif()
if(NOT system_npm)
  fetch_packages(node npm)
  set(ENV{PATH} "${PROJECT_BINARY_DIR}/node/bin:$ENV{PATH}")
endif()

cmake_language(DEFER CALL install TARGETS tensorls RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT wheel)
