#include "server/config/cores.h"

#include <doctest/doctest.h>
#include <sched.h>

#include <map>

#include "tests/common/scratch_folder.h"

namespace periapsis {
namespace {

double cores_with(const std::map<std::string, std::string>& files) {
    const ScratchFolder folder;
    for (const auto& [name, text] : files) {
        std::filesystem::create_directories((folder.path() / name).parent_path());
        folder.write(name, text);
    }
    return usable_cores(folder.path());
}

TEST_CASE("a CPU limit on the container or the service caps the cores") {
    CHECK(cores_with({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/cpu.max", "150000 100000\n"}}) ==
          std::min(1.5, cores_with({})));
    CHECK(cores_with({{"proc/self/cgroup", "0::/a.slice/b.service\n"},
                      {"sys/fs/cgroup/a.slice/cpu.max", "20000 100000\n"},
                      {"sys/fs/cgroup/a.slice/b.service/cpu.max", "max 100000\n"}}) == 0.2);
    CHECK(cores_with({{"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n"},
                      {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}}) == 1);
}

TEST_CASE("no limit, or one above the machine's cores, takes none away") {
    cpu_set_t allowed{};
    REQUIRE(sched_getaffinity(0, sizeof allowed, &allowed) == 0);
    const int all = CPU_COUNT(&allowed);
    CHECK(cores_with({}) == all);
    CHECK(cores_with({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/cpu.max", "max 100000\n"}}) == all);
    CHECK(cores_with({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/cpu.max", "900000000 100000\n"}}) ==
          all);
    CHECK(cores_with({{"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
                      {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}}) == all);
}

}  // namespace
}  // namespace periapsis
