# The seam under ENet needs it as a static library on Windows and macOS; see common/link/enet_seam_*.cpp.
set(VCPKG_CRT_LINKAGE dynamic)
set(VCPKG_LIBRARY_LINKAGE dynamic)
if(PORT STREQUAL enet)
  set(VCPKG_LIBRARY_LINKAGE static)
endif()
