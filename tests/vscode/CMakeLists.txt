# The tests live with the extension, whose npm packages they import.
foreach(name units editor)
  add_test(NAME editors.vscode_${name} COMMAND node ${PROJECT_SOURCE_DIR}/editors/vscode/test/${name}.test.mjs)
  set_tests_properties(editors.vscode_${name} PROPERTIES LABELS editors
    ENVIRONMENT "TENSORLS=$<TARGET_FILE:tensorls>")
endforeach()
