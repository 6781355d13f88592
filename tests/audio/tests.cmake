add_suite(audio_tests FOLDERS audio LINKS periapsis_audio periapsis_rooms)
add_test(NAME sound_program COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/programs/sound.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
