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

// Both throw a UsageError, which never repeats the key.
// Without the spaces, line ends or byte-order mark round it.
std::string tidy_key(const std::string& text);
// From the setting or its file.
std::string key_of(const AdvisorSettings& settings);

}  // namespace periapsis
