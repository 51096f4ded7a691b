find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
# The CMake targets of these two would bring in shared libraries.
find_path(SPDLOG_INCLUDE_DIR spdlog/spdlog.h REQUIRED)
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(tensorls_server STATIC ${sources})
target_compile_definitions(tensorls_server PRIVATE SPDLOG_FMT_EXTERNAL TENSORLS_VERSION="${PROJECT_VERSION}")
target_include_directories(tensorls_server SYSTEM PRIVATE ${SPDLOG_INCLUDE_DIR} ${TOMLPLUSPLUS_INCLUDE_DIR})
target_link_libraries(tensorls_server
  PUBLIC tensorls_options tensorls_runtime tensorls_analysis tensorls_grammar Threads::Threads
  PRIVATE Boost::headers CLI11::CLI11 fmt::fmt-header-only nlohmann_json::nlohmann_json)

add_executable(tensorls main.cpp)
target_link_libraries(tensorls PRIVATE tensorls_server)
if(NOT TENSORLS_SANITIZERS)
  target_link_options(tensorls PRIVATE -static-libstdc++ -static-libgcc)
endif()
set_target_properties(tensorls PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS tensorls RUNTIME DESTINATION bin)
