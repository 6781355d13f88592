add_library(periapsis_games STATIC
  games/black_hole/bots.cpp games/black_hole/dials.cpp games/black_hole/flight.cpp games/black_hole/game.cpp
  games/black_hole/projectiles.cpp games/black_hole/rounds.cpp games/black_hole/setup.cpp
  games/black_hole/steering.cpp games/black_hole/view.cpp games/black_hole/weapons.cpp
  games/catalog.cpp games/game.cpp)
target_link_libraries(periapsis_games PUBLIC periapsis_basics)

add_library(periapsis_config STATIC config/config_file.cpp config/settings.cpp)
target_link_libraries(periapsis_config PUBLIC periapsis_common periapsis_games)

if(PERIAPSIS_TOOLS)
  add_library(periapsis_simulate STATIC tools/simulate.cpp)
  target_link_libraries(periapsis_simulate PUBLIC periapsis_games)

  add_executable(periapsis-sim tools/sim_main.cpp)
  target_link_libraries(periapsis-sim PRIVATE periapsis_config periapsis_report periapsis_simulate)
  install(TARGETS periapsis-sim)
endif()
