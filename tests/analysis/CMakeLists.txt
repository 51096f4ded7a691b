find_package(GTest REQUIRED)
include(GoogleTest)

add_library(analysis_test_support STATIC memory_files.cpp)
target_link_libraries(analysis_test_support PUBLIC tensorls_analysis GTest::gtest)

file(GLOB unit_tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(analysis_tests ${unit_tests})
target_link_libraries(analysis_tests PRIVATE analysis_test_support GTest::gtest_main)
gtest_discover_tests(analysis_tests DISCOVERY_MODE PRE_TEST)

set(fixture_folder ${PROJECT_SOURCE_DIR}/tests/fixtures)
add_executable(fixture_tests fixtures.cpp expectations.cpp)
target_link_libraries(fixture_tests PRIVATE analysis_test_support)
target_compile_definitions(fixture_tests PRIVATE TENSORLS_FIXTURES="${fixture_folder}")

file(GLOB fixtures CONFIGURE_DEPENDS RELATIVE ${fixture_folder} ${fixture_folder}/*/*.py
     ${fixture_folder}/*/*/main.py)
foreach(fixture IN LISTS fixtures)
  string(REGEX REPLACE "^([^/]+)/([^/.]+).*" "\\1.\\2" name ${fixture})
  add_test(NAME fixtures.${name} COMMAND fixture_tests --gtest_filter=${name})
endforeach()
