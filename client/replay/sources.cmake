target_sources(periapsis_visit PRIVATE replay/recorder.cpp replay/reel.cpp replay/shelf.cpp)
target_link_libraries(periapsis_visit PUBLIC periapsis_replay)
target_sources(periapsis PRIVATE replay/pages.cpp replay/player_page.cpp replay/showreel.cpp)

# The match behind the main menu.
set(showreel ${PROJECT_BINARY_DIR}/generated/showreel.replay)
add_custom_command(OUTPUT ${showreel} COMMAND record_showreel ${showreel} DEPENDS record_showreel VERBATIM)
embed_built(periapsis client/replay/showreel_file.h showreel_file ${showreel})
