# Installs the pinned tree-sitter sources into the build folder, again whenever the lock file changes.
set(packages ${CMAKE_CURRENT_BINARY_DIR}/packages)
set(lock_file ${CMAKE_CURRENT_LIST_DIR}/package-lock.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lock_file})
file(SHA256 ${lock_file} lock_hash)
set(stamp ${packages}/node_modules/.installed-${lock_hash})

if(NOT EXISTS ${stamp})
  find_program(NPM_PROGRAM npm REQUIRED)
  message(STATUS "Fetching tree-sitter with npm")
  file(COPY ${CMAKE_CURRENT_LIST_DIR}/package.json ${lock_file} DESTINATION ${packages})
  execute_process(
    COMMAND ${NPM_PROGRAM} ci --ignore-scripts --no-audit --no-fund --prefer-offline
    WORKING_DIRECTORY ${packages}
    OUTPUT_QUIET
    COMMAND_ERROR_IS_FATAL ANY)
  file(TOUCH ${stamp})
endif()

set(runtime ${packages}/node_modules/tree-sitter/vendor/tree-sitter/lib)
set(python ${packages}/node_modules/tree-sitter-python/src)
add_library(tensorls_tree_sitter STATIC ${runtime}/src/lib.c ${python}/parser.c ${python}/scanner.c)
set_target_properties(tensorls_tree_sitter PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
target_compile_definitions(tensorls_tree_sitter PRIVATE _POSIX_C_SOURCE=200112L _DEFAULT_SOURCE)
target_include_directories(tensorls_tree_sitter SYSTEM PUBLIC ${runtime}/include PRIVATE ${runtime}/src)
