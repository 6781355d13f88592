// A copy of the files that a release wrote, for a test to open.
#pragma once

#include "tests/common/scratch_folder.h"

namespace periapsis {

class ReleasedFiles {
public:
    explicit ReleasedFiles(const char* release) {
        std::filesystem::copy(path_from_utf8(PERIAPSIS_TESTS_DIR) / "released" / release, copy_.path(),
                              std::filesystem::copy_options::recursive);
    }

    std::filesystem::path path(const std::string& name) const { return copy_.path() / name; }

private:
    ScratchFolder copy_;
};

}  // namespace periapsis
