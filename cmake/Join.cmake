# Most of a compile goes on the system's headers, so compiling a folder's sources as one halves it. Two files in a
# folder must therefore not use the same private name.

# join_sources(DIRECTORY…) does so for every target of those directories.
function(join_sources)
  foreach(directory IN LISTS ARGN)
    get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
    set_target_properties(${targets} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(target IN LISTS targets)
      get_target_property(sources ${target} SOURCES)
      # X11's macros, in platform_linux.cpp, clash with our names.
      list(FILTER sources EXCLUDE REGEX "NOTFOUND|/generated/|platform_")
      foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/${directory} NORMALIZE)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} DIRECTORY ${directory} PROPERTIES UNITY_GROUP ${group})
      endforeach()
    endforeach()
  endforeach()
endfunction()
