if(PERIAPSIS_CLIENT OR PERIAPSIS_TOOLS)
  add_library(periapsis_client_net STATIC
    net/connection.cpp net/dialer.cpp net/input_sender.cpp net/lobby.cpp net/playback.cpp net/playback_clock.cpp
    net/session.cpp)
  target_link_libraries(periapsis_client_net PUBLIC periapsis_common)
endif()

if(PERIAPSIS_TOOLS)
  add_library(periapsis_swarm STATIC
    swarm/black_hole_script.cpp swarm/churn.cpp swarm/line.cpp swarm/party.cpp swarm/player.cpp swarm/script.cpp
    swarm/swarm.cpp)
  target_link_libraries(periapsis_swarm PUBLIC periapsis_client_net)

  add_executable(periapsis-swarm swarm/main.cpp swarm/sockets_linux.cpp)
  target_link_libraries(periapsis-swarm PRIVATE periapsis_enet_hooks periapsis_report periapsis_swarm)
  install(TARGETS periapsis-swarm)
endif()
