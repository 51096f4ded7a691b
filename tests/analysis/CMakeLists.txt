find_package(GTest REQUIRED)
include(GoogleTest)

set(fixture_folder ${PROJECT_SOURCE_DIR}/tests/fixtures)

add_library(analysis_test_support STATIC edit_session.cpp memory_files.cpp)
target_link_libraries(analysis_test_support PUBLIC tensorls_analysis GTest::gtest)
target_compile_definitions(analysis_test_support PUBLIC TENSORLS_FIXTURES="${fixture_folder}")

file(GLOB unit_tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(analysis_tests ${unit_tests})
target_link_libraries(analysis_tests PRIVATE analysis_test_support GTest::gtest_main)
gtest_discover_tests(analysis_tests DISCOVERY_MODE PRE_TEST)

add_executable(fixture_tests fixtures.cpp expectations.cpp)
target_link_libraries(fixture_tests PRIVATE analysis_test_support)

file(GLOB fixtures CONFIGURE_DEPENDS RELATIVE ${fixture_folder} ${fixture_folder}/*/*.py
     ${fixture_folder}/*/*/main.py)
foreach(fixture IN LISTS fixtures)
  string(REGEX REPLACE "^([^/]+)/([^/.]+).*" "\\1.\\2" name ${fixture})
  add_test(NAME fixtures.${name} COMMAND fixture_tests --gtest_filter=${name})
endforeach()

add_executable(edit_real_files edit_real_files.cpp)
target_link_libraries(edit_real_files PRIVATE analysis_test_support GTest::gtest_main)
function(add_edit_test package)
  set(launch "import os, sys, sysconfig\nos.execv(sys.argv[1], [sys.argv[1], sysconfig.get_path('purelib'), *sys.argv[2:]])")
  add_test(NAME edits.${package} COMMAND ${PROJECT_SOURCE_DIR}/tests/frameworks/python-for torch -c "${launch}"
                                         $<TARGET_FILE:edit_real_files> ${package} 1 30 ${ARGN})
  set_tests_properties(edits.${package} PROPERTIES LABELS frameworks)
endfunction()
add_edit_test(torchvision models/vision_transformer.py ops/misc.py)
add_edit_test(timm models/mlp_mixer.py layers/mlp.py layers/patch_embed.py)
