# All of the sound that needs no device.
add_library(periapsis_audio STATIC
  audio/director.cpp audio/effects.cpp audio/mixer.cpp audio/music.cpp audio/synth.cpp
  games/black_hole/cues.cpp games/near_miss/cues.cpp games/wave_defence/cues.cpp)
target_link_libraries(periapsis_audio PUBLIC periapsis_basics)

target_sources(periapsis PRIVATE audio/device.cpp audio/soundtrack.cpp audio/speaker.cpp)
target_link_libraries(periapsis PRIVATE periapsis_audio sfml-audio OpenAL::OpenAL)
