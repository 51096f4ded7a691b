find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB modules CONFIGURE_DEPENDS worker/*.py)

set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_worker.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/worker -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_worker.cmake
  DEPENDS ${modules} embed_worker.cmake)

add_library(tensorls_runtime STATIC ${sources} ${embedded})
# Sandboxed kernels lack that system call.
target_compile_definitions(tensorls_runtime PRIVATE BOOST_PROCESS_V2_DISABLE_PIDFD_OPEN)
if(Boost_VERSION VERSION_LESS 1.86)
  # Boost.Process then needs no compiled library.
  target_compile_definitions(tensorls_runtime PRIVATE BOOST_PROCESS_USE_STD_FS)
else()
  find_package(Boost CONFIG REQUIRED COMPONENTS process)
  target_link_libraries(tensorls_runtime PRIVATE Boost::process)
endif()
target_link_libraries(tensorls_runtime
  PUBLIC tensorls_options tensorls_analysis Threads::Threads
  PRIVATE Boost::headers nlohmann_json::nlohmann_json)
