// Everything that we parse, each as a function that must survive any bytes.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tests/world/insist.h"

namespace periapsis {
struct Picture;
struct View;
}  // namespace periapsis

namespace periapsis::fuzz {

struct Target {
    std::string_view name;
    // Sound inputs, made by our own code, to start from.
    std::vector<std::string> (*seeds)();
    // Throws if a promise is broken.
    void (*run)(std::string_view bytes);
};

std::vector<Target> network_targets();
std::vector<Target> text_and_file_targets();
std::vector<Target> all_targets();

// An input that holds several messages is a row of these.
struct Piece {
    // What to do with it, as each target sees fit.
    unsigned char manner = 0;
    std::string_view bytes;
};
std::vector<Piece> pieces_of(std::string_view input, std::size_t most);
std::string piece(int manner, std::string_view bytes);

// Gives it to what reads a picture with no window: the sound's cues.
void take_in(const Picture& picture, const View& before);

}  // namespace periapsis::fuzz
