# Compiles files into a program.
cmake_policy(VERSION 3.25)

function(write_embedding source header name file)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  file(CONFIGURE OUTPUT ${source} CONTENT [[
#include "@header@"
std::span<const unsigned char> periapsis::@name@() {
    static const unsigned char bytes[] = {@bytes@};
    return bytes;
}
]] @ONLY)
endfunction()

# embed(TARGET HEADER FUNCTION FILE) compiles FILE into TARGET, as the function that HEADER declares.
function(embed target header name file)
  set(source ${PROJECT_BINARY_DIR}/generated/${name}.cpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  write_embedding(${source} ${header} ${name} ${file})
  target_sources(${target} PRIVATE ${source})
endfunction()

# The same, for a FILE that the build makes. The build then runs this file as a script.
function(embed_built target header name file)
  set(source ${PROJECT_BINARY_DIR}/generated/${name}.cpp)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -Dsource=${source} -Dheader=${header} -Dname=${name} -Dfile=${file}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${file} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  write_embedding(${source} ${header} ${name} ${file})
endif()
