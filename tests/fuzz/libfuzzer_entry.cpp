// Usage: fuzzer --TARGET FOLDER [libFuzzer's flags]. It first puts the target's seeds in the folder.
#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>

#include "tests/fuzz/targets.h"

namespace {

periapsis::fuzz::Target chosen;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's own.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    for (const periapsis::fuzz::Target& target : periapsis::fuzz::all_targets()) {
        if (*count > 2 && (*arguments)[1] == "--" + std::string(target.name)) chosen = target;
    }
    periapsis::insist(chosen.run != nullptr, "usage: fuzzer --TARGET FOLDER");
    int number = 0;
    for (const std::string& seed : chosen.seeds())
        std::ofstream(std::filesystem::path((*arguments)[2]) / ("seed-" + std::to_string(++number))) << seed;
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    chosen.run({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
