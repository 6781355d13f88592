# embed(TARGET HEADER FUNCTION FILE) compiles FILE into TARGET, as the function that HEADER declares.
function(embed target header name file)
  set(source ${PROJECT_BINARY_DIR}/generated/${name}.cpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  file(CONFIGURE OUTPUT ${source} CONTENT [[
#include "@header@"
std::span<const unsigned char> periapsis::@name@() {
    static const unsigned char bytes[] = {@bytes@};
    return bytes;
}
]] @ONLY)
  target_sources(${target} PRIVATE ${source})
endfunction()
