include(tree_sitter.cmake)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tensorls_grammar STATIC ${sources})
target_link_libraries(tensorls_grammar PUBLIC tensorls_options Threads::Threads PRIVATE tensorls_tree_sitter)
