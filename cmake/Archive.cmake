# The target `archive`: the game as one download, which unpacks anywhere and runs.
string(TOLOWER ${CMAKE_SYSTEM_PROCESSOR} processor)
string(REPLACE amd64 x86_64 processor ${processor})

if(VCPKG_TOOLCHAIN)
  set(library_prefix ${VCPKG_INSTALLED_DIR}/${VCPKG_TARGET_TRIPLET})
else()
  set(library_prefix ${CMAKE_PREFIX_PATH})
endif()
if(WIN32)
  # The compiler's own libraries lie beside it, or where it says.
  cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compiler_folder)
  set(runtime_folders ${compiler_folder})
  foreach(library libstdc++-6.dll libwinpthread-1.dll)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${library}
        OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE)
    cmake_path(GET found PARENT_PATH folder)
    list(APPEND runtime_folders ${folder})
  endforeach()
endif()

configure_file(${CMAKE_CURRENT_LIST_DIR}/make_archive.cmake.in make_archive.cmake @ONLY)
add_custom_target(archive
  COMMAND ${CMAKE_COMMAND} -Dgame=$<TARGET_FILE:periapsis> -Dpractice=$<TARGET_FILE:periapsis-practice>
          -P ${PROJECT_BINARY_DIR}/make_archive.cmake
  DEPENDS periapsis periapsis-practice
  VERBATIM)
