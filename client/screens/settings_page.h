// The look, the sound and the controls. Each change is saved at once.
#pragma once

#include <memory>

#include "client/profile/profile.h"
#include "client/screens/page.h"

namespace periapsis {

std::unique_ptr<Page> open_settings(ProfileFile& profile);

}  // namespace periapsis
