add_library(grammar_test_support STATIC print_tree.cpp)
target_link_libraries(grammar_test_support PUBLIC tensorls_grammar)

file(GLOB test_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(grammar_tests ${test_sources})
target_link_libraries(grammar_tests PRIVATE grammar_test_support GTest::gtest_main)
gtest_discover_tests(grammar_tests DISCOVERY_MODE PRE_TEST)

add_executable(dump_syntax dump_syntax.cpp)
target_link_libraries(dump_syntax PRIVATE grammar_test_support)

add_executable(parse_benchmark parse_benchmark.cpp)
target_link_libraries(parse_benchmark PRIVATE tensorls_grammar)

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME Grammar.AgreesWithPythonAst
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/compare_with_ast.py $<TARGET_FILE:dump_syntax>
                 --every 6)
