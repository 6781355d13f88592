#include "server/config/advisor_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "common/base/errors.h"
#include "common/os/files.h"

namespace periapsis {
namespace {

constexpr std::size_t max_key_bytes = 1024;

}  // namespace

std::string normalise_key(const std::string& text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string key =
        boost::trim_copy(text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
    const auto is_plain = [](char letter) {
        return letter > ' ' && letter <= '~' && letter != '"' && letter != '\'';
    };
    if ((key.empty() && !text.empty()) || key.size() > max_key_bytes || !std::ranges::all_of(key, is_plain))
        throw UsageError(fmt::format(
            "must be the key alone: one word of up to {} ASCII characters, without quotes", max_key_bytes));
    return key;
}

std::string key_of(const AdvisorSettings& settings) {
    if (settings.key_file.empty()) return normalise_key(settings.key);
    if (!settings.key.empty()) throw UsageError("the advisor has both a key and a key file; give only one");
    const std::string text = read_file(settings.key_file, 2 * max_key_bytes);
    try {
        if (text.empty()) throw UsageError("is empty");
        return normalise_key(text);
    } catch (const UsageError& error) {
        throw UsageError(fmt::format("{} {}", settings.key_file, error.what()));
    }
}

}  // namespace periapsis
