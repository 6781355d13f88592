#include "common/os/fine_timer.h"

#include <windows.h>
// It needs windows.h first.
#include <mmsystem.h>

namespace periapsis {

void ask_for_fine_timer() {
    timeBeginPeriod(1);
    // Without this, Windows 11 ignores timeBeginPeriod() while the process has no visible window.
    constexpr ULONG ignore_timer_resolution = 4;
    PROCESS_POWER_THROTTLING_STATE never{PROCESS_POWER_THROTTLING_CURRENT_VERSION, ignore_timer_resolution,
                                         0};
    SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &never, sizeof never);
}

}  // namespace periapsis
