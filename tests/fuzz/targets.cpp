#include "tests/fuzz/targets.h"

#include <array>

#include "client/games/headless.h"

namespace periapsis::fuzz {

std::vector<Target> all_targets() {
    std::vector<Target> targets = network_targets();
    for (const Target& target : text_and_file_targets()) targets.push_back(target);
    return targets;
}

std::vector<Piece> pieces_of(std::string_view input, std::size_t most) {
    std::vector<Piece> pieces;
    while (input.size() >= 3 && pieces.size() < most) {
        const auto byte = [&input](int index) { return static_cast<unsigned char>(input[index]); };
        pieces.push_back({byte(0), input.substr(3, byte(1) | byte(2) << 8)});
        input.remove_prefix(3 + pieces.back().bytes.size());
    }
    return pieces;
}

std::string piece(int manner, std::string_view bytes) {
    return std::string{static_cast<char>(manner), static_cast<char>(bytes.size()),
                       static_cast<char>(bytes.size() >> 8)}
        .append(bytes);
}

void take_in(const Picture& picture, const View& before) {
    constexpr std::array my_seats{0};
    const audio::CueInput input{picture, before.tables.empty() ? picture.view : before, my_seats};
    for (const HeadlessGame& game : headless_games()) {
        if (game.sound_cues != nullptr && can_read(game.schema, picture.match->schema))
            game.sound_cues(input);
    }
}

}  // namespace periapsis::fuzz
