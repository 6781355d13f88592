// The operator's settings for the advisor. config/settings.cpp names and explains them.
#pragma once

#include <string>

namespace periapsis {

struct AdvisorSettings {
    std::string key;
    std::string key_file;
    std::string url = "https://api.typesafe.ai";
    std::string model = "jev-latest";
    double hourly_usd = 1;
    double daily_usd = 2;
    double usd_per_million_tokens = 0.042;

    bool is_on() const { return !key.empty() || !key_file.empty(); }
};

// Strips the spaces, line ends or byte-order mark round a key. Like key_of(), it throws a UsageError that
// never quotes the key.
std::string normalise_key(const std::string& text);
// Reads the key from the setting, or from the key file.
std::string key_of(const AdvisorSettings& settings);

}  // namespace periapsis
