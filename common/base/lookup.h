// Finds an item by the name that a person typed, or throws a Refusal that lists the valid names.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "common/base/errors.h"
#include "common/base/text.h"

namespace periapsis {

template <typename List, typename NameOf>
const auto& look_up(const List& list, NameOf name_of, std::string_view what, std::string_view typed) {
    const std::string wanted = lower_trimmed(typed);
    std::string known;
    for (const auto& item : list) {
        if (name_of(item) == wanted) return item;
        known += (known.empty() ? "" : ", ") + name_of(item);
    }
    throw Refusal(Reason::bad_request,
                  fmt::format("There is no {} \"{}\". Choose from: {}.", what, clean_text(typed, 40), known));
}

}  // namespace periapsis
