#include "server/games/game.h"

#include <functional>

#include "common/lookup.h"

namespace periapsis {

SharedDials shared_dials(const Game& game) {
    SharedDials values;
    for (const Dial& dial : game.dials()) {
        if ((dial.flags & Dial::shared) != 0) values[dial.name] = *dial.value;
    }
    return values;
}

Options default_options(const std::vector<OptionInfo>& declared, int seat) {
    Options options;
    for (const OptionInfo& option : declared) {
        options[option.key] = option.choices[option.is_side ? seat % option.choices.size() : 0].value;
    }
    return options;
}

void set_option(const std::vector<OptionInfo>& declared, Options& options, std::string_view key,
                std::string_view value) {
    const OptionInfo& option = look_up(declared, std::mem_fn(&OptionInfo::key), "option", key);
    options[option.key] = look_up(option.choices, std::mem_fn(&Choice::value), option.key, value).value;
}

const Choice& find_bot(const GameInfo& game, std::string_view name) {
    return look_up(game.bots, std::mem_fn(&Choice::value), "bot", name);
}

}  // namespace periapsis
