find_program(SCONCE_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME viewer COMMAND ${SCONCE_PYTHON} -B -m unittest test_viewer WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(viewer PROPERTIES ENVIRONMENT "SCONCE_BIN=$<TARGET_FILE_DIR:sconce-cli>")
