#include "client/audio/device.h"

#include <alc.h>

namespace periapsis::audio {

bool Device::is_connected() const {
    // ALC_CONNECTED, of the extension ALC_EXT_disconnect.
    constexpr ALCenum connected_query = 0x313;
    ALCcontext* context = alcGetCurrentContext();
    if (context == nullptr) return false;
    // An OpenAL without the extension leaves this as it is.
    ALCint connected = 1;
    alcGetIntegerv(alcGetContextsDevice(context), connected_query, 1, &connected);
    return connected != 0;
}

}  // namespace periapsis::audio
