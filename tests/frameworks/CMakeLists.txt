set(here ${CMAKE_CURRENT_SOURCE_DIR})

file(GLOB topics CONFIGURE_DEPENDS RELATIVE ${here}/../fixtures ${here}/../fixtures/*)
foreach(topic IN LISTS topics)
  add_test(NAME real_fixtures.${topic} COMMAND ${here}/python-for ${topic} ${here}/run_fixtures.py ${topic})
  set_tests_properties(real_fixtures.${topic} PROPERTIES LABELS frameworks)
endforeach()
