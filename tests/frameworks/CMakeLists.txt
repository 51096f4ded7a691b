set(here ${CMAKE_CURRENT_SOURCE_DIR})

file(GLOB topics CONFIGURE_DEPENDS RELATIVE ${here}/../fixtures ${here}/../fixtures/*)
foreach(topic IN LISTS topics)
  add_test(NAME real_fixtures.${topic} COMMAND ${here}/python-for ${topic} ${here}/run_fixtures.py ${topic})
  set_tests_properties(real_fixtures.${topic} PROPERTIES LABELS frameworks)
endforeach()

file(GLOB tables CONFIGURE_DEPENDS tables/*.toml)
list(FILTER tables EXCLUDE REGEX "common.toml$")
foreach(table IN LISTS tables)
  cmake_path(GET table STEM framework)
  add_test(NAME differential.${framework}
           COMMAND ${here}/python-for ${framework} ${here}/differential.py ${framework} $<TARGET_FILE:tensorls>)
  set_tests_properties(differential.${framework} PROPERTIES LABELS frameworks)
endforeach()

add_test(NAME differential.chains COMMAND ${here}/python-for torch ${here}/chains.py $<TARGET_FILE:tensorls>)
set_tests_properties(differential.chains PROPERTIES LABELS frameworks)

add_test(NAME libraries.transformers COMMAND ${here}/python-for torch ${here}/transformers_models.py $<TARGET_FILE:tensorls>)
set_tests_properties(libraries.transformers PROPERTIES LABELS frameworks)

foreach(framework torch tensorflow paddle jax)
  add_test(NAME summaries.${framework}
           COMMAND ${here}/python-for ${framework} ${here}/model_summaries.py ${framework} $<TARGET_FILE:tensorls>)
  add_test(NAME editing.${framework} COMMAND ${here}/python-for ${framework} ${here}/real_editing.py ${framework})
  set_tests_properties(summaries.${framework} editing.${framework} PROPERTIES LABELS frameworks
    ENVIRONMENT "TENSORLS=$<TARGET_FILE:tensorls>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/server")
endforeach()
