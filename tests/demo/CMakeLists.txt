# Optimised, as it referees half a million ticks.
add_executable(sconce-demo-tests body_test.cpp game_test.cpp world_test.cpp)
sconce_configure_target(sconce-demo-tests)
target_link_libraries(sconce-demo-tests PRIVATE sconce-demo-world GTest::gtest_main)
add_test(NAME demo-rules COMMAND sconce-demo-tests)

add_test(NAME demo-program COMMAND xvfb-run -a ${SCONCE_PYTHON} -B -m unittest test_program
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(demo-program PROPERTIES ENVIRONMENT
                     "SCONCE_BIN=$<TARGET_FILE_DIR:sconce-demo>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
