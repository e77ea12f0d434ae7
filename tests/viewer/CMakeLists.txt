add_test(NAME viewer COMMAND ${SCONCE_PYTHON} -B -m unittest test_viewer WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME viewer-lights COMMAND ${SCONCE_PYTHON} -B -m unittest test_saved_lights
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(viewer viewer-lights PROPERTIES ENVIRONMENT "SCONCE_BIN=$<TARGET_FILE_DIR:sconce-cli>")
