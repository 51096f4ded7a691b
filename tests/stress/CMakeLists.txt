include(${PROJECT_SOURCE_DIR}/cmake/BinaryTests.cmake)
add_binary_tests(stress)

find_package(nlohmann_json CONFIG REQUIRED)
add_executable(internal_error_tests internal_error_test.cpp)
target_link_libraries(internal_error_tests
  PRIVATE analysis_test_support tensorls_server nlohmann_json::nlohmann_json GTest::gtest_main)
gtest_discover_tests(internal_error_tests DISCOVERY_MODE PRE_TEST)
