// How many cores this process can keep busy. Linux only.
#pragma once

#include <filesystem>

namespace periapsis {

// The cores that it may run on, or fewer under a cgroup CPU limit, which may be a fraction of a core.
double usable_cores(const std::filesystem::path& root = "/");

}  // namespace periapsis
