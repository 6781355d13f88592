#include "server/games/match.h"

#include <algorithm>
#include <stdexcept>

namespace periapsis {

std::vector<int> saved_numbers(const Checkpoint& checkpoint, const std::string& key, std::size_t count,
                               int low, int high) {
    const auto found = checkpoint.find(key);
    if (found == checkpoint.end() || found->second.size() != count ||
        !std::ranges::all_of(found->second,
                             [=](std::int64_t value) { return value >= low && value <= high; })) {
        throw std::runtime_error("the checkpoint's " + key + " is missing or out of range");
    }
    return {found->second.begin(), found->second.end()};
}

}  // namespace periapsis
