# A target takes whole folders, so a new file needs no line in any list.

# add_folders(TARGET FOLDER… [EXCEPT REGEX]) gives the target every source under the folders, but for programs' main
# files and those for another system.
function(add_folders target)
  cmake_parse_arguments(arg "" EXCEPT "" ${ARGN})
  list(TRANSFORM arg_UNPARSED_ARGUMENTS APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
  set(other_systems linux macos windows posix)
  list(REMOVE_ITEM other_systems ${system} ${family})
  list(JOIN other_systems | other_systems)
  list(FILTER sources EXCLUDE REGEX "(main|_(${other_systems}))\\.cpp$")
  if(arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${arg_EXCEPT})
  endif()
  target_sources(${target} PRIVATE ${sources})
endfunction()

# add_folder_library(NAME FOLDER… [EXCEPT REGEX]) makes a static library in that way.
function(add_folder_library name)
  add_library(${name} STATIC)
  add_folders(${name} ${ARGN})
endfunction()
