#include "server/config/cores.h"

#include <sched.h>

#include <algorithm>
#include <fstream>
#include <string>

namespace periapsis {

double usable_cores(const std::filesystem::path& root) {
    cpu_set_t allowed{};
    sched_getaffinity(0, sizeof allowed, &allowed);
    double cores = CPU_COUNT(&allowed);
    // A missing file, "max" or -1 means that there is no limit.
    const auto limit_to = [&cores](std::istream& quota_from, std::istream& period_from) {
        double quota = 0;
        double period = 0;
        if (quota_from >> quota && period_from >> period && quota > 0 && period > 0)
            cores = std::min(cores, quota / period);
    };

    // cgroup v1, as a container sees it.
    const std::filesystem::path groups = root / "sys/fs/cgroup";
    std::ifstream old_quota(groups / "cpu/cpu.cfs_quota_us");
    std::ifstream old_period(groups / "cpu/cpu.cfs_period_us");
    limit_to(old_quota, old_period);

    // cgroup v2: the limit can be on our group, or on any above it.
    std::ifstream memberships(root / "proc/self/cgroup");
    for (std::string line; std::getline(memberships, line);) {
        if (!line.starts_with("0::")) continue;
        std::filesystem::path group;
        for (const std::filesystem::path& step : std::filesystem::path(line.substr(3))) {
            group /= step;
            std::ifstream limit(groups / group.relative_path() / "cpu.max");
            limit_to(limit, limit);
        }
    }
    return cores;
}

}  // namespace periapsis
