set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_library(periapsis_proto STATIC)

foreach(name checkpoint link lobby play replay)
  add_custom_command(
    OUTPUT ${generated}/proto/${name}.pb.cc ${generated}/proto/${name}.pb.h
    COMMAND protobuf::protoc --proto_path=${PROJECT_SOURCE_DIR} --cpp_out=${generated} proto/${name}.proto
    DEPENDS ${name}.proto
    VERBATIM)
  target_sources(periapsis_proto PRIVATE ${generated}/proto/${name}.pb.cc)
endforeach()

# The warnings are for code that we write.
target_compile_options(periapsis_proto PRIVATE -w)
target_link_libraries(periapsis_proto PUBLIC protobuf::libprotobuf-lite)
