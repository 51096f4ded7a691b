include(tree_sitter.cmake)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tensorls_grammar STATIC ${sources})
target_link_libraries(tensorls_grammar PUBLIC tensorls_options Threads::Threads PRIVATE tensorls_tree_sitter)
# For the scans of whole files, which g++ leaves scalar at -O2.
target_compile_options(tensorls_grammar PRIVATE -ftree-vectorize)
