if(PERIAPSIS_CLIENT OR PERIAPSIS_TOOLS)
  add_library(periapsis_client_net STATIC
    net/connection.cpp net/dialer.cpp net/input_sender.cpp net/lobby.cpp net/playback.cpp net/playback_clock.cpp
    net/input_timing.cpp net/invite.cpp net/resolver.cpp net/session.cpp net/vetting.cpp)
  target_link_libraries(periapsis_client_net PUBLIC periapsis_common)
endif()

if(PERIAPSIS_TOOLS)
  add_library(periapsis_swarm STATIC
    swarm/black_hole_script.cpp swarm/churn.cpp swarm/line.cpp swarm/near_miss_script.cpp swarm/party.cpp
    swarm/player.cpp swarm/script.cpp swarm/swarm.cpp swarm/wave_defence_script.cpp)
  target_link_libraries(periapsis_swarm PUBLIC periapsis_client_net)

  add_executable(periapsis-swarm swarm/main.cpp swarm/sockets_linux.cpp)
  target_link_libraries(periapsis-swarm PRIVATE periapsis_enet_hooks periapsis_report periapsis_swarm)
  install(TARGETS periapsis-swarm COMPONENT server)
endif()

if(PERIAPSIS_CLIENT)
  # All of the client that needs no window.
  add_library(periapsis_visit STATIC
    net/live_session.cpp net/probe.cpp platform_${system}.cpp practice_server.cpp preferences_file.cpp
    profile.cpp saved_seat.cpp tolerant_toml.cpp ui/bindings.cpp ui/wide_characters.cpp visit.cpp)
  target_link_libraries(periapsis_visit PUBLIC periapsis_client_net)
  if(APPLE)
    target_link_libraries(periapsis_visit PRIVATE "-framework Carbon")
  elseif(NOT WIN32)
    find_package(Fontconfig REQUIRED)
    find_package(X11 REQUIRED)
    target_link_libraries(periapsis_visit PRIVATE Fontconfig::Fontconfig X11::X11)
  endif()

  add_executable(periapsis
    games/black_hole/banners.cpp games/black_hole/border.cpp games/black_hole/scene.cpp games/black_hole/sight.cpp
    games/black_hole/lessons.cpp games/black_hole/world.cpp
    games/near_miss/aiming.cpp games/near_miss/field.cpp games/near_miss/lessons.cpp games/near_miss/scene.cpp
    games/wave_defence/bodies.cpp games/wave_defence/controls.cpp games/wave_defence/hud.cpp
    games/wave_defence/offers.cpp games/wave_defence/scene.cpp games/wave_defence/sight.cpp
    games/wave_defence/cards.cpp games/wave_defence/lessons.cpp games/wave_defence/world.cpp
    games/wave_defence/insight.cpp games/wave_defence/minimap.cpp
    games/catalog.cpp main.cpp
    ui/advice_panel.cpp ui/app.cpp ui/art.cpp ui/canvas.cpp ui/connecting_screen.cpp ui/dialog.cpp ui/effects.cpp ui/gui.cpp ui/keys.cpp
    ui/list_screen.cpp ui/lobby_screen.cpp ui/match_screen.cpp ui/menu_screen.cpp ui/results_screen.cpp
    ui/font_atlas.cpp ui/how_to_page.cpp ui/on_screen.cpp ui/overlay.cpp ui/settings_page.cpp
    ui/imgui_terms.cpp ui/room_view.cpp ui/seat_labels.cpp ui/toasts.cpp ui/widget_controls.cpp ui/widgets.cpp
    ui/window.cpp)
  target_link_libraries(periapsis PRIVATE periapsis_visit ${imgui_library} sfml-graphics sfml-window)
  include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  include(audio/sources.cmake)
  include(replay/sources.cmake)
  # Practice runs the server that lies beside the client.
  add_dependencies(periapsis periapsis-practice)
  install(TARGETS periapsis COMPONENT client)

  embed(periapsis client/ui/fonts.h regular_font ${INTER_DIR}/Inter-Medium.otf)
  embed(periapsis client/ui/fonts.h bold_font ${INTER_DIR}/Inter-ExtraBold.otf)
  embed(periapsis client/ui/icon.h icon_png ${PROJECT_SOURCE_DIR}/deploy/desktop/periapsis.png)
  if(INTER_LICENCE)
    install(FILES ${INTER_LICENCE} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/periapsis RENAME Inter-licence.txt COMPONENT client)
  endif()

  if(WIN32)
    enable_language(RC)
    configure_file(${PROJECT_SOURCE_DIR}/deploy/desktop/periapsis.rc.in periapsis.rc @ONLY)
    target_sources(periapsis PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/periapsis.rc)
    # So that neither opens a console.
    set_target_properties(periapsis periapsis-practice PROPERTIES WIN32_EXECUTABLE ON)
  endif()
endif()
