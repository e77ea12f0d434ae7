file(GLOB modules CONFIGURE_DEPENDS test_*.py)
foreach(module ${modules})
  string(REGEX REPLACE ".*/test_(.*).py" "\\1" name ${module})
  add_test(NAME cli-${name} COMMAND ${SCONCE_PYTHON} -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(cli-${name} PROPERTIES ENVIRONMENT
                       "SCONCE_BIN=$<TARGET_FILE_DIR:sconce-cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/bench")
endforeach()
