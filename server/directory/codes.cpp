#include "server/directory/codes.h"

#include "common/link/keys.h"

namespace periapsis {

std::string Codes::take(TimePoint now, const std::string& prefix, std::size_t length) {
    while (!released_.empty() && (released_.front().first <= now || released_.size() > max_released_codes)) {
        unavailable_.erase(released_.front().second);
        released_.pop_front();
    }
    std::string code;
    do {
        code = prefix;
        for (std::size_t i = 0; i < length; ++i) code += code_alphabet[secret_below(code_alphabet.size())];
    } while (!unavailable_.insert(code).second);
    return code;
}

void Codes::release(const std::string& code, TimePoint now) {
    released_.emplace_back(now + code_reuse_delay, code);
}

}  // namespace periapsis
