include(${PROJECT_SOURCE_DIR}/cmake/BinaryTests.cmake)
add_binary_tests(install)
