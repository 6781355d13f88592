# How everything is compiled.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# -O3 compiles for longer and runs no faster here.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
# Asserts stay on for the tests and the simulation.
if(PERIAPSIS_TESTS)
  string(REPLACE -DNDEBUG "" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER AND NOT WIN32)
  # These settings let ccache work with precompiled headers, and spare it a run of the preprocessor.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,Clang,AppleClang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

# These end the names of the files that only some systems compile.
if(WIN32)
  set(system windows)
  set(family windows)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
  # A joined or unoptimised source has more sections than an ordinary object file can hold.
  add_compile_options(-Wa,-mbig-obj)
elseif(APPLE)
  set(system macos)
  set(family posix)
else()
  set(system linux)
  set(family posix)
endif()

include_directories(${PROJECT_SOURCE_DIR})
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/generated)
add_compile_definitions(PERIAPSIS_RELEASE="${PROJECT_VERSION}")
# Some libraries add -pthread, and a precompiled header suits only the flags that it was made with.
add_compile_options(-pthread)
# Without fused multiply-adds, a seed gives the same match whatever the optimiser inlines.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
