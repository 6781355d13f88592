add_library(periapsis_test_main OBJECT support/main.cpp)
target_link_libraries(periapsis_test_main PUBLIC doctest::doctest rapidcheck)

# add_suite(NAME FOLDERS … LINKS …) makes one test program from every source in the folders.
function(add_suite name)
    cmake_parse_arguments(suite "" "" "FOLDERS;LINKS" ${ARGN})
    list(TRANSFORM suite_FOLDERS APPEND /*.cpp)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${suite_FOLDERS})
    add_executable(${name} ${sources})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    # Optimising the assertions would double the build and save no time.
    target_compile_options(${name} PRIVATE -O0)
    target_compile_definitions(${name} PRIVATE PERIAPSIS_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${name} PRIVATE periapsis_test_main ${suite_LINKS})
    add_test(NAME ${name} COMMAND ${name})
endfunction()

add_suite(rule_tests FOLDERS server/games LINKS periapsis_simulate)
# Its checks run on every tick of whole runs, so here it does pay.
set_source_files_properties(server/games/wave_defence/soak_test.cpp PROPERTIES COMPILE_OPTIONS -O2)
add_suite(client_tests FOLDERS common client LINKS periapsis_visit)
add_suite(replay_tests FOLDERS replay/suite LINKS periapsis_simulate periapsis_visit)
add_suite(audio_tests FOLDERS audio LINKS periapsis_audio periapsis_rooms)

# The rest is for Linux alone.
if(NOT PERIAPSIS_SERVER)
    return()
endif()

add_library(periapsis_stand_in STATIC stand_in/agones.cpp stand_in/system_one.cpp)
target_compile_options(periapsis_stand_in PRIVATE -O0)
target_link_libraries(periapsis_stand_in PUBLIC periapsis_report)
add_executable(advisor_stand_in stand_in/advisor_main.cpp)
target_compile_options(advisor_stand_in PRIVATE -O0)
target_link_libraries(advisor_stand_in PRIVATE periapsis_stand_in OpenSSL::SSL Threads::Threads)
set_target_properties(advisor_stand_in PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_executable(agones_stand_in stand_in/agones_main.cpp)
target_link_libraries(agones_stand_in PRIVATE periapsis_admin periapsis_stand_in)
set_target_properties(agones_stand_in PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_suite(server_tests FOLDERS server/admin server/advisor server/config server/net server/state
    LINKS periapsis_admin periapsis_stand_in periapsis_visit)
add_suite(system_tests FOLDERS server/rooms system LINKS periapsis_enet_hooks periapsis_fleet periapsis_stand_in periapsis_swarm)

foreach(name advisor client ctl dashboard fleet games packaging server shards sim sound)
    add_test(NAME ${name}_program
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/programs/${name}.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

# Benchmarks are built with the tests, and run by hand.
add_executable(lobby_bench bench/lobby.cpp)
target_link_libraries(lobby_bench PRIVATE periapsis_client_net)
set_target_properties(lobby_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_executable(replay_bench replay/seek_bench.cpp)
target_link_libraries(replay_bench PRIVATE periapsis_visit)
set_target_properties(replay_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

find_package(benchmark CONFIG REQUIRED)
file(GLOB game_benches CONFIGURE_DEPENDS bench/*_bench.cpp)
add_executable(game_bench ${game_benches})
target_link_libraries(game_bench PRIVATE periapsis_games benchmark::benchmark_main)
set_target_properties(game_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
