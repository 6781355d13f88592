target_sources(periapsis PRIVATE replay/pages.cpp)
