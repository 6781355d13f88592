add_library(periapsis_games STATIC
  games/black_hole/bots.cpp games/black_hole/dials.cpp games/black_hole/flight.cpp games/black_hole/game.cpp
  games/black_hole/projectiles.cpp games/black_hole/rounds.cpp games/black_hole/setup.cpp
  games/black_hole/steering.cpp games/black_hole/view.cpp games/black_hole/weapons.cpp
  games/near_miss/bots.cpp games/near_miss/contact.cpp games/near_miss/game.cpp games/near_miss/round.cpp
    games/near_miss/dials.cpp games/near_miss/view.cpp
    games/wave_defence/attacks.cpp games/wave_defence/dials.cpp games/wave_defence/drones.cpp
    games/wave_defence/flow_field.cpp games/wave_defence/game.cpp games/wave_defence/layouts.cpp
    games/wave_defence/map.cpp games/wave_defence/pilot.cpp games/wave_defence/robots.cpp
    games/wave_defence/shots.cpp games/wave_defence/spawning.cpp games/wave_defence/upgrades.cpp
    games/wave_defence/view.cpp games/wave_defence/waves.cpp
    games/wave_defence/corridors.cpp games/wave_defence/hunt.cpp games/wave_defence/insight.cpp
    games/wave_defence/maze.cpp games/wave_defence/mission.cpp games/wave_defence/pilot_guard.cpp
    games/wave_defence/pilot_route.cpp games/wave_defence/route.cpp games/wave_defence/route_search.cpp
    games/wave_defence/senses.cpp games/wave_defence/steering.cpp games/wave_defence/stomper.cpp
    games/wave_defence/wreckage.cpp
    games/wave_defence/tactics/knowledge.cpp games/wave_defence/tactics/mind.cpp
    games/wave_defence/tactics/places.cpp games/wave_defence/tactics/planner.cpp
    games/wave_defence/tactics/situation.cpp games/wave_defence/tactics/squads.cpp
    games/black_hole/advice.cpp games/wave_defence/advice.cpp games/wave_defence/questions.cpp
    games/black_hole/hash.cpp games/near_miss/hash.cpp games/wave_defence/hash.cpp
    games/advice.cpp games/catalog.cpp games/game.cpp games/match.cpp)
target_link_libraries(periapsis_games PUBLIC periapsis_basics PRIVATE periapsis_report)

add_library(periapsis_rooms STATIC
  rooms/census.cpp rooms/checkpoint.cpp rooms/codes.cpp rooms/describe.cpp rooms/directory.cpp rooms/guesses.cpp rooms/listing.cpp
    rooms/log_ration.cpp rooms/members.cpp rooms/phases.cpp rooms/placement.cpp rooms/requests.cpp rooms/seats.cpp)
target_link_libraries(periapsis_rooms PUBLIC periapsis_common periapsis_games)

add_library(periapsis_net STATIC
  net/cookies.cpp net/datagram.cpp net/hosted_room.cpp net/input_port.cpp net/load.cpp net/orders.cpp
    net/consultation.cpp net/pacer.cpp net/reception.cpp net/room_table.cpp net/shard.cpp net/snapshot_stream.cpp net/switchboard.cpp)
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

add_library(periapsis_config STATIC
    advisor/settings.cpp config/config_file.cpp config/cores.cpp config/settings.cpp config/sources.cpp
    web/url.cpp)
target_link_libraries(periapsis_config PUBLIC periapsis_common periapsis_games PRIVATE Boost::url)

add_library(periapsis_state STATIC
    state/ban_file.cpp state/checkpoint_store.cpp state/folder.cpp state/identity_file.cpp state/ledger_file.cpp
    state/token_file.cpp)
target_link_libraries(periapsis_state PUBLIC periapsis_common)

add_library(periapsis_web STATIC web/client.cpp web/name_lookup.cpp web/retry_after.cpp)
target_link_libraries(periapsis_web PUBLIC periapsis_config PRIVATE OpenSSL::SSL)

add_library(periapsis_advisor STATIC
    advisor/advisor.cpp advisor/budget.cpp advisor/courier.cpp advisor/protocol.cpp
    advisor/service.cpp advisor/surroundings.cpp)
target_link_libraries(periapsis_advisor PUBLIC periapsis_report periapsis_state periapsis_web)

add_library(periapsis_admin STATIC
    admin/access.cpp admin/commands.cpp admin/http.cpp admin/log.cpp admin/metrics.cpp
    admin/read_request.cpp admin/reports.cpp admin/routes.cpp)
target_link_libraries(periapsis_admin
    PUBLIC periapsis_advisor periapsis_net PRIVATE PkgConfig::prometheus spdlog::spdlog)
include(admin/dashboard.cmake)

add_library(periapsis_fleet STATIC
    fleet/cluster.cpp fleet/fleet_view.cpp fleet/gateway.cpp fleet/membership.cpp fleet/record.cpp fleet/surroundings.cpp)
target_link_libraries(periapsis_fleet PUBLIC periapsis_admin periapsis_web)

add_executable(periapsis-server
    doorbell_linux.cpp introduction.cpp keeper.cpp main.cpp net/batched_wire_linux.cpp serve.cpp)
target_link_libraries(periapsis-server PRIVATE periapsis_enet_hooks periapsis_fleet)

add_executable(periapsis-ctl tools/admin_client.cpp tools/ctl_main.cpp tools/tables.cpp)
target_link_libraries(periapsis-ctl PRIVATE periapsis_config periapsis_report periapsis_state)
install(TARGETS periapsis-ctl periapsis-server COMPONENT server)

if(PERIAPSIS_TOOLS)
  add_executable(periapsis-sim tools/sim_advisor.cpp tools/sim_main.cpp)
  target_link_libraries(periapsis-sim PRIVATE periapsis_advisor periapsis_simulate)
  install(TARGETS periapsis-sim COMPONENT server)
endif()
