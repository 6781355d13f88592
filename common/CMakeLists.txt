# Needs no socket, file or message, so the games may use it.
add_folder_library(periapsis_basics base games view)
target_include_directories(periapsis_basics SYSTEM PUBLIC ${PCG_INCLUDE_DIR})
target_link_libraries(periapsis_basics PUBLIC Boost::headers fmt::fmt glm::glm PRIVATE PkgConfig::utf8proc)

add_folder_library(periapsis_common link os EXCEPT "enet_hooks|report")
target_link_libraries(periapsis_common
  PUBLIC periapsis_basics periapsis_proto ${enet_library} PkgConfig::sodium PkgConfig::toml Threads::Threads
  PRIVATE CLI11::CLI11 PkgConfig::idn2)
if(WIN32)
  target_link_libraries(periapsis_common PUBLIC winmm ws2_32)
endif()

# A program that links this must give every Host a Wire. The game client does not, and so runs stock ENet.
if(PERIAPSIS_SERVER)
  add_library(periapsis_enet_hooks OBJECT link/enet_hooks_linux.cpp)
  target_link_libraries(periapsis_enet_hooks PUBLIC periapsis_common)
endif()

# Only a build with the client needs zstd.
if(PERIAPSIS_CLIENT)
  add_folder_library(periapsis_replay replay)
  target_link_libraries(periapsis_replay PUBLIC periapsis_common PkgConfig::zstd)
endif()

add_library(periapsis_report STATIC os/report.cpp)
target_link_libraries(periapsis_report PUBLIC Boost::json fmt::fmt)
