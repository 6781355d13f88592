target_sources(periapsis PRIVATE audio/soundtrack.cpp)
