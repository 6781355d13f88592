# These files of client/games need no window, so the swarm and the tests link them without SFML.
set(headless_game_files "/(headless|script|sounds)\\.cpp$")

if(PERIAPSIS_CLIENT OR PERIAPSIS_TOOLS)
  add_folder_library(periapsis_client_net net)
  target_link_libraries(periapsis_client_net PUBLIC periapsis_common)

  add_folder_library(periapsis_headless_games audio EXCEPT /output)
  file(GLOB_RECURSE game_files CONFIGURE_DEPENDS games/*.cpp)
  list(FILTER game_files INCLUDE REGEX ${headless_game_files})
  target_sources(periapsis_headless_games PRIVATE ${game_files})
  target_link_libraries(periapsis_headless_games PUBLIC periapsis_basics)
endif()

if(PERIAPSIS_TOOLS)
  add_folder_library(periapsis_swarm swarm EXCEPT /sockets)
  target_link_libraries(periapsis_swarm PUBLIC periapsis_client_net periapsis_headless_games)

  add_executable(periapsis-swarm swarm/main.cpp swarm/sockets_linux.cpp)
  target_link_libraries(periapsis-swarm PRIVATE periapsis_report periapsis_swarm)
  install(TARGETS periapsis-swarm COMPONENT server)
endif()

if(PERIAPSIS_CLIENT)
  # The rest of the client that needs no window, for the tests to link.
  add_folder_library(periapsis_client_core platform profile replay session)
  target_sources(periapsis_client_core PRIVATE gui/wide_characters.cpp input/bindings.cpp)
  target_link_libraries(periapsis_client_core PUBLIC periapsis_client_net periapsis_replay)
  if(APPLE)
    target_link_libraries(periapsis_client_core PRIVATE "-framework Carbon")
  elseif(NOT WIN32)
    find_package(Fontconfig REQUIRED)
    find_package(X11 REQUIRED)
    target_link_libraries(periapsis_client_core PRIVATE Fontconfig::Fontconfig X11::X11)
  endif()

  add_executable(periapsis app/main.cpp audio/output.cpp)
  add_folders(periapsis app games gfx gui input screens EXCEPT "${headless_game_files}|^gui/wide_characters|^input/bindings")
  target_link_libraries(periapsis PRIVATE
    periapsis_client_core periapsis_headless_games ${imgui_library} sfml-audio sfml-graphics sfml-window OpenAL::OpenAL)
  # Practice runs the server that lies beside the client.
  add_dependencies(periapsis periapsis-practice)
  install(TARGETS periapsis COMPONENT client)

  include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  embed(periapsis client/platform/embedded.h regular_font ${INTER_DIR}/Inter-Medium.otf)
  embed(periapsis client/platform/embedded.h bold_font ${INTER_DIR}/Inter-ExtraBold.otf)
  embed(periapsis client/platform/embedded.h icon_png ${PROJECT_SOURCE_DIR}/deploy/desktop/periapsis.png)
  set(showreel ${PROJECT_BINARY_DIR}/generated/showreel.replay)
  add_custom_command(OUTPUT ${showreel} COMMAND record_showreel ${showreel} DEPENDS record_showreel VERBATIM)
  embed_built(periapsis client/platform/embedded.h showreel_file ${showreel})
  if(INTER_LICENCE)
    install(FILES ${INTER_LICENCE} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/periapsis RENAME Inter-licence.txt COMPONENT client)
  endif()

  if(APPLE)
    target_compile_options(periapsis PRIVATE "SHELL:-include ${PROJECT_SOURCE_DIR}/cmake/sfml_char_traits.h")
  elseif(WIN32)
    enable_language(RC)
    configure_file(${PROJECT_SOURCE_DIR}/deploy/desktop/periapsis.rc.in periapsis.rc @ONLY)
    target_sources(periapsis PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/periapsis.rc)
    # So that neither opens a console.
    set_target_properties(periapsis periapsis-practice PROPERTIES WIN32_EXECUTABLE ON)
  endif()
endif()
