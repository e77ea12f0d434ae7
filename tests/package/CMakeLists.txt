foreach(suite InstalledPackage Released Headers Manual)
  add_test(NAME package-${suite} COMMAND ${SCONCE_PYTHON} -B -m unittest test_package.${suite}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(package-${suite} PROPERTIES ENVIRONMENT SCONCE_BUILD=${PROJECT_BINARY_DIR})
endforeach()
