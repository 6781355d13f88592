#include "server/directory/codes.h"

#include "common/link/keys.h"

namespace periapsis {

std::string Codes::take(TimePoint now, const std::string& prefix, std::size_t length) {
    while (!resting_.empty() && (resting_.front().first <= now || resting_.size() > max_resting_codes)) {
        unavailable_.erase(resting_.front().second);
        resting_.pop_front();
    }
    std::string code;
    do {
        code = prefix;
        for (std::size_t i = 0; i < length; ++i) code += code_alphabet[secret_below(code_alphabet.size())];
    } while (!unavailable_.insert(code).second);
    return code;
}

void Codes::release(const std::string& code, TimePoint now) {
    resting_.emplace_back(now + code_rest, code);
}

}  // namespace periapsis
