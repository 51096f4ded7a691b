file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE catalog_files CONFIGURE_DEPENDS catalog/*.py)

set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_catalog.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/catalog -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/modules/embed_catalog.cmake
  DEPENDS ${catalog_files} modules/embed_catalog.cmake)

add_library(tensorls_analysis STATIC ${sources} ${embedded})
find_package(Boost 1.81 CONFIG REQUIRED)
find_library(YAML_LIBRARY libyaml.a REQUIRED)
target_link_libraries(tensorls_analysis PRIVATE Boost::headers ${YAML_LIBRARY})
target_link_libraries(tensorls_analysis PUBLIC tensorls_grammar)
