// Holds the audio device open, and says whether there is one. SFML does not: it spins, and writes an error
// for each call that fails.
#pragma once

#include <SFML/Audio/AlResource.hpp>

namespace periapsis::audio {

class Device : sf::AlResource {
public:
    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    bool is_connected() const;
};

}  // namespace periapsis::audio
