add_library(periapsis_test_main OBJECT support/main.cpp)
target_link_libraries(periapsis_test_main PUBLIC doctest::doctest rapidcheck)

# add_test_program(NAME SOURCES … LINKS …) makes a program that stays out of bin/.
function(add_test_program name)
    cmake_parse_arguments(program "" "" "SOURCES;LINKS" ${ARGN})
    add_executable(${name} ${program_SOURCES})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE ${program_LINKS})
endfunction()

# add_suite(NAME FOLDERS … LINKS …) makes one test program from every source in the folders.
function(add_suite name)
    cmake_parse_arguments(suite "" "" "FOLDERS;LINKS" ${ARGN})
    list(TRANSFORM suite_FOLDERS APPEND /*.cpp)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${suite_FOLDERS})
    add_test_program(${name} SOURCES ${sources} LINKS periapsis_test_main ${suite_LINKS})
    # Optimising the assertions would double the build and save no time.
    target_compile_options(${name} PRIVATE -O0)
    target_compile_definitions(${name} PRIVATE PERIAPSIS_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
    add_test(NAME ${name} COMMAND ${name})
endfunction()

add_suite(rule_tests FOLDERS server/games LINKS periapsis_simulate)
# Its checks run on every tick of whole runs, so here it does pay.
set_source_files_properties(server/games/wave_defence/soak_test.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
add_suite(client_tests FOLDERS common client LINKS periapsis_client_core)
add_suite(replay_tests FOLDERS replay/suite LINKS periapsis_simulate periapsis_client_core)
add_suite(audio_tests FOLDERS audio LINKS periapsis_headless_games periapsis_rooms)

# The rest is for Linux alone.
if(NOT PERIAPSIS_SERVER)
    return()
endif()

add_library(periapsis_stand_in STATIC stand_in/agones.cpp stand_in/system_one.cpp)
target_compile_options(periapsis_stand_in PRIVATE -O0)
target_link_libraries(periapsis_stand_in PUBLIC periapsis_report)
find_package(OpenSSL REQUIRED)
add_test_program(advisor_stand_in SOURCES stand_in/advisor_main.cpp LINKS periapsis_stand_in OpenSSL::SSL Threads::Threads)
target_compile_options(advisor_stand_in PRIVATE -O0)
add_test_program(agones_stand_in SOURCES stand_in/agones_main.cpp LINKS periapsis_admin periapsis_stand_in)

add_suite(server_tests FOLDERS server/advisor server/config server/replication server/state server/telemetry server/transport
    LINKS periapsis_admin periapsis_stand_in periapsis_client_core)

add_folder_library(periapsis_world world)
target_link_libraries(periapsis_world PUBLIC periapsis_fleet periapsis_stand_in periapsis_swarm)
add_suite(system_tests FOLDERS server/rooms system LINKS periapsis_world)

add_test_program(strange_server SOURCES stand_in/strange_server_main.cpp LINKS periapsis_world)

add_test_program(simulation SOURCES simulation/checked_player.cpp simulation/main.cpp simulation/witness.cpp
    LINKS periapsis_world)
set(PERIAPSIS_SIMULATED_SEEDS 60 CACHE STRING "How many seeds the whole-system simulation runs under ctest")
add_test(NAME simulation COMMAND simulation 1 ${PERIAPSIS_SIMULATED_SEEDS})

add_library(periapsis_fuzz_targets STATIC fuzz/network_targets.cpp fuzz/targets.cpp fuzz/text_and_file_targets.cpp)
target_link_libraries(periapsis_fuzz_targets PUBLIC periapsis_headless_games periapsis_simulate periapsis_client_core periapsis_world)
add_test_program(fuzz_tests SOURCES fuzz/targets_test.cpp LINKS periapsis_fuzz_targets periapsis_test_main)
add_test(NAME fuzz_tests COMMAND fuzz_tests)
if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
    add_test_program(fuzzer SOURCES fuzz/libfuzzer_entry.cpp LINKS periapsis_fuzz_targets -fsanitize=fuzzer)
endif()

add_test_program(garble SOURCES fuzz/garble_main.cpp LINKS periapsis_replay periapsis_simulate)

add_test_program(example_client SOURCES ${PROJECT_SOURCE_DIR}/docs/example/client.cpp
    LINKS periapsis_proto ${enet_library} PkgConfig::sodium)

foreach(name advisor backup client ctl dashboard dashboard_advisor dashboard_commands dashboard_layout dashboard_states
        enet_seam example fleet games garbled http packaging recovery released server settings shards sim sound)
    add_test(NAME ${name}_program
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/programs/${name}.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    set_tests_properties(${name}_program PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

# The longest start first.
set_tests_properties(rule_tests fleet_program simulation system_tests PROPERTIES COST 100)

# Benchmarks are built with the tests, and run by hand.
add_test_program(lobby_bench SOURCES bench/lobby.cpp LINKS periapsis_client_net)

add_test_program(replay_bench SOURCES replay/seek_bench.cpp LINKS periapsis_client_core)

add_test_program(flood SOURCES bench/flood.cpp LINKS periapsis_client_net)

find_package(benchmark CONFIG REQUIRED)
file(GLOB game_benches CONFIGURE_DEPENDS bench/*_bench.cpp)
add_test_program(game_bench SOURCES ${game_benches} LINKS periapsis_games benchmark::benchmark_main)

# What .ci/sanitizers.sh runs.
add_custom_target(sanitized_programs DEPENDS
    audio_tests client_tests fuzz_tests garble replay_tests rule_tests server_tests simulation system_tests
    periapsis periapsis-ctl periapsis-server periapsis-swarm)
