cmake_minimum_required(VERSION 3.25)
project(Periapsis VERSION 0.1.0 LANGUAGES C CXX)

include(CMakeDependentOption)
option(PERIAPSIS_CLIENT "Build the game and its practice server, which need SFML and ImGui" ON)
cmake_dependent_option(PERIAPSIS_SERVER "Build periapsis-server and periapsis-ctl" ON LINUX OFF)
cmake_dependent_option(PERIAPSIS_TOOLS "Build periapsis-sim and periapsis-swarm" ON PERIAPSIS_SERVER OFF)
option(PERIAPSIS_TESTS "Build the tests, which need the client, and with the server the tools too" OFF)

include(cmake/Compiler.cmake)
include(cmake/Libraries.cmake)
include(cmake/Sources.cmake)
include(GNUInstallDirs)

# Each folder's targets link only what lies below them: the client never sees the rules, nor the server SFML.
add_subdirectory(proto)
add_subdirectory(common)
add_subdirectory(server)
add_subdirectory(client)
if(PERIAPSIS_CLIENT)
  include(cmake/Archive.cmake)
endif()
if(PERIAPSIS_SERVER)
  include(cmake/Packaging.cmake)
endif()

if(PERIAPSIS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/Precompile.cmake)
