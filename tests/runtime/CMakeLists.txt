include(${PROJECT_SOURCE_DIR}/cmake/BinaryTests.cmake)
add_binary_tests(runtime)

# These need the environments of scripts/environments.txt. gpu.py is run by scripts/test-gpu alone.
foreach(name IN ITEMS torch jax tensorflow paddle ssh)
  set_tests_properties(runtime.${name} PROPERTIES LABELS frameworks)
endforeach()
