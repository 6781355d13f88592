add_suite(replay_tests FOLDERS replay/suite LINKS periapsis_simulate periapsis_visit)

add_executable(replay_bench replay/seek_bench.cpp)
target_link_libraries(replay_bench PRIVATE periapsis_visit)
set_target_properties(replay_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
