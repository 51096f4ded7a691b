find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# Registers each test_*.py of the current folder: unittest modules that drive the binary in $TENSORLS.
function(add_binary_tests group)
  file(GLOB files CONFIGURE_DEPENDS test_*.py)
  foreach(file IN LISTS files)
    get_filename_component(module ${file} NAME_WE)
    string(REGEX REPLACE "^test_" "${group}." name ${module})
    add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest ${module}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES LABELS ${group}
      ENVIRONMENT "TENSORLS=$<TARGET_FILE:tensorls>;TENSORLS_SANITIZERS=${TENSORLS_SANITIZERS}")
  endforeach()
endfunction()
