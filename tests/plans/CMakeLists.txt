include(${PROJECT_SOURCE_DIR}/cmake/BinaryTests.cmake)
add_binary_tests(plans)
set_tests_properties(plans.layers PROPERTIES LABELS frameworks)
