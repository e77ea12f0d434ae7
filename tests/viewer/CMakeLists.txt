foreach(name viewer looks tools)
  add_test(NAME viewer-${name} COMMAND ${SCONCE_PYTHON} -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(viewer-${name} PROPERTIES ENVIRONMENT "SCONCE_BIN=$<TARGET_FILE_DIR:sconce-cli>")
endforeach()
