find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
# The CMake targets of these two would bring in shared libraries.
find_path(SPDLOG_INCLUDE_DIR spdlog/spdlog.h REQUIRED)
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)

add_library(tensorls_server STATIC
  binding_text.cpp
  text.cpp
  cli/batch.cpp
  cli/check.cpp
  cli/json_output.cpp
  cli/options.cpp
  cli/places.cpp
  cli/rule.cpp
  cli/shapes.cpp
  cli/terminal.cpp
  cli/text_output.cpp
  lsp/connection.cpp
  lsp/diagnostic_delivery.cpp
  lsp/diagnostics.cpp
  lsp/document.cpp
  lsp/document_sync.cpp
  lsp/framing.cpp
  lsp/hover.cpp
  lsp/inlay_hints.cpp
  lsp/json_rpc.cpp
  lsp/markdown.cpp
  lsp/protocol_json.cpp
  lsp/server.cpp
  lsp/session.cpp
  lsp/uri.cpp
  project/analyze.cpp
  project/configuration.cpp
  project/environment.cpp
  project/notebook.cpp
  project/overlay_file_system.cpp
  project/path_files.cpp
  project/path_patterns.cpp
  project/project.cpp
  project/source_files.cpp
  project/suppression.cpp
  system/disk.cpp
  system/log.cpp
  system/paths.cpp
  system/process.cpp
  system/worker_pool.cpp)
target_compile_definitions(tensorls_server PRIVATE SPDLOG_FMT_EXTERNAL TENSORLS_VERSION="${PROJECT_VERSION}")
target_include_directories(tensorls_server SYSTEM PRIVATE ${SPDLOG_INCLUDE_DIR} ${TOMLPLUSPLUS_INCLUDE_DIR})
target_link_libraries(tensorls_server
  PUBLIC tensorls_options tensorls_analysis tensorls_grammar Threads::Threads
  PRIVATE Boost::headers CLI11::CLI11 fmt::fmt-header-only nlohmann_json::nlohmann_json)

add_executable(tensorls main.cpp)
target_link_libraries(tensorls PRIVATE tensorls_server)
if(NOT TENSORLS_SANITIZERS)
  target_link_options(tensorls PRIVATE -static-libstdc++ -static-libgcc)
endif()
set_target_properties(tensorls PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS tensorls RUNTIME DESTINATION bin)
