// How many cores this process can keep busy. Linux only.
#pragma once

#include <filesystem>

namespace periapsis {

// Those that it may run on, or fewer under a CPU limit on its container or service, which may be part of one.
double usable_cores(const std::filesystem::path& root = "/");

}  // namespace periapsis
