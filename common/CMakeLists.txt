# Needs no socket, file or message, so the games may use it.
add_folder_library(periapsis_basics base games view)
target_include_directories(periapsis_basics SYSTEM PUBLIC ${PCG_INCLUDE_DIR})
target_link_libraries(periapsis_basics PUBLIC Boost::headers fmt::fmt glm::glm PRIVATE PkgConfig::utf8proc)

add_folder_library(periapsis_common link os EXCEPT report)
target_link_libraries(periapsis_common
  PUBLIC periapsis_basics periapsis_proto ${enet_library} PkgConfig::sodium PkgConfig::toml Threads::Threads
  PRIVATE ${CMAKE_DL_LIBS} CLI11::CLI11 PkgConfig::idn2)
if(WIN32)
  target_link_libraries(periapsis_common PUBLIC winmm ws2_32)
  # See link/enet_seam_windows.cpp.
  target_link_options(periapsis_common INTERFACE LINKER:--wrap=enet_socket_send,--wrap=enet_socket_receive,--wrap=enet_time_get)
endif()

# Only a build with the client needs zstd.
if(PERIAPSIS_CLIENT)
  add_folder_library(periapsis_replay replay)
  target_link_libraries(periapsis_replay PUBLIC periapsis_common PkgConfig::zstd)
endif()

add_library(periapsis_report STATIC os/report.cpp)
target_link_libraries(periapsis_report PUBLIC Boost::json fmt::fmt)
