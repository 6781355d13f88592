#include "server/games/game.h"

#include <functional>
#include "common/base/lookup.h"
#include "common/base/number.h"

namespace periapsis {

namespace {

std::string number_in(NumberRange range, const std::string& key, std::string_view typed) {
    try {
        if (range.is_whole)
            return std::to_string(
                parse_number(key, typed, static_cast<int>(range.low), static_cast<int>(range.high)));
        // Adding zero turns -0 into 0.
        return fmt::format("{}",
                           std::round(parse_number(key, typed, range.low, range.high) * 1000) / 1000 + 0.0);
    } catch (const UsageError& error) {
        throw Refusal(Reason::bad_request, fmt::format("The option {}.", error.what()));
    }
}

}  // namespace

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

bool is_advised(const GameInfo& game, const Options& options) {
    return std::ranges::any_of(game.options, [&options](const OptionInfo& option) {
        const auto advised = std::ranges::find(option.choices, true, &Choice::is_advised);
        return advised != option.choices.end() && options.at(option.key) == advised->value;
    });
}

bool only_switches_advisor(const OptionInfo& option, std::string_view from, std::string_view to) {
    const auto advised = std::ranges::find(option.choices, true, &Choice::is_advised);
    const auto is_either = [advised](std::string_view value) {
        return value == advised->value || value == (advised - 1)->value;
    };
    return advised != option.choices.end() && is_either(from) && is_either(to);
}

void set_option(const std::vector<OptionInfo>& declared, Options& options, std::string_view key,
                std::string_view value) {
    const OptionInfo& option = look_up(declared, std::mem_fn(&OptionInfo::key), "option", key);
    options[option.key] = option.range
                              ? number_in(*option.range, option.key, value)
                              : look_up(option.choices, std::mem_fn(&Choice::value), option.key, value).value;
}

const Choice& find_bot(const GameInfo& game, std::string_view name) {
    return look_up(game.bots, std::mem_fn(&Choice::value), "bot", name);
}

}  // namespace periapsis
