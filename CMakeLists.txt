cmake_minimum_required(VERSION 3.25)
project(Periapsis VERSION 0.1.0 LANGUAGES C CXX)

option(PERIAPSIS_CLIENT "Build the game client, which needs SFML and ImGui" ON)
option(PERIAPSIS_TOOLS "Build periapsis-sim and periapsis-swarm" ON)
option(PERIAPSIS_TESTS "Build the tests, which need the client and the tools" OFF)

include(cmake/Compiler.cmake)
include(cmake/Libraries.cmake)
include(GNUInstallDirs)

# Each folder's targets link only what lies below them: the client never sees the rules, nor the server SFML.
add_subdirectory(proto)
add_subdirectory(common)
add_subdirectory(server)
add_subdirectory(client)
include(cmake/Packaging.cmake)

if(PERIAPSIS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
