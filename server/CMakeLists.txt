add_folder_library(periapsis_games games)
target_link_libraries(periapsis_games PUBLIC periapsis_basics PRIVATE periapsis_report)

add_folder_library(periapsis_rooms rooms)
target_link_libraries(periapsis_rooms PUBLIC periapsis_common periapsis_games)

# All that hosting rooms needs, on any system.
add_folder_library(periapsis_net base directory lobby replication shard state transport)
target_sources(periapsis_net PRIVATE server.cpp)
target_link_libraries(periapsis_net PUBLIC periapsis_rooms)

if(PERIAPSIS_TOOLS OR PERIAPSIS_CLIENT)
  add_library(periapsis_simulate STATIC tools/simulate.cpp)
  target_link_libraries(periapsis_simulate PUBLIC periapsis_games Threads::Threads)
endif()

if(PERIAPSIS_CLIENT)
  add_executable(periapsis-practice practice_main.cpp)
  target_link_libraries(periapsis-practice PRIVATE periapsis_net)

  target_sources(periapsis_simulate PRIVATE tools/recording.cpp)
  target_link_libraries(periapsis_simulate PRIVATE periapsis_replay)
  target_compile_definitions(periapsis_simulate INTERFACE PERIAPSIS_HAS_REPLAYS)
  add_executable(record_showreel tools/showreel_main.cpp)
  target_link_libraries(record_showreel PRIVATE periapsis_common periapsis_simulate)
  set_target_properties(record_showreel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()

# The rest is for Linux alone.
if(NOT PERIAPSIS_SERVER)
  return()
endif()

add_folder_library(periapsis_config config)
target_link_libraries(periapsis_config PUBLIC periapsis_common periapsis_games periapsis_http)

add_folder_library(periapsis_http http)
target_link_libraries(periapsis_http PUBLIC periapsis_common PRIVATE PkgConfig::curl)

add_folder_library(periapsis_advisor advisor)
target_link_libraries(periapsis_advisor PUBLIC periapsis_report periapsis_net periapsis_config)

add_folder_library(periapsis_admin admin telemetry)
target_link_libraries(periapsis_admin
    PUBLIC periapsis_advisor periapsis_net PRIVATE PkgConfig::prometheus spdlog::spdlog)
include(admin/dashboard.cmake)

add_folder_library(periapsis_fleet fleet)
target_sources(periapsis_fleet PRIVATE services.cpp)
target_link_libraries(periapsis_fleet PUBLIC periapsis_admin)

add_executable(periapsis-server introduction.cpp main.cpp serve.cpp)
target_link_libraries(periapsis-server PRIVATE periapsis_fleet)

add_executable(periapsis-ctl tools/ctl_main.cpp tools/tables.cpp)
target_link_libraries(periapsis-ctl PRIVATE periapsis_config periapsis_report periapsis_net)
install(TARGETS periapsis-ctl periapsis-server COMPONENT server)

if(PERIAPSIS_TOOLS)
  add_executable(periapsis-sim tools/sim_advisor.cpp tools/sim_main.cpp)
  target_link_libraries(periapsis-sim PRIVATE periapsis_advisor periapsis_simulate)
  install(TARGETS periapsis-sim COMPONENT server)
endif()
