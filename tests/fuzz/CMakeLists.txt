find_package(nlohmann_json CONFIG REQUIRED)

add_library(fuzz_support STATIC checked_analysis.cpp)
target_link_libraries(fuzz_support PUBLIC analysis_test_support tensorls_server nlohmann_json::nlohmann_json)
if(TENSORLS_SANITIZERS MATCHES fuzzer)
  target_link_options(fuzz_support INTERFACE -fsanitize=fuzzer)
else()
  target_sources(fuzz_support PRIVATE replay.cpp)
endif()

# With libFuzzer or without, a target that is given files runs each of them once.
foreach(name source messages patterns)
  add_executable(fuzz_${name} fuzz_${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
  file(GLOB inputs CONFIGURE_DEPENDS inputs/${name}/*)
  add_test(NAME fuzz.${name} COMMAND fuzz_${name} ${inputs})
endforeach()

add_library(source_mutator OBJECT mutate_source.cpp)
target_link_libraries(source_mutator PRIVATE tensorls_options)
if(TENSORLS_SANITIZERS MATCHES fuzzer)
  target_link_libraries(fuzz_source PRIVATE source_mutator)
endif()
