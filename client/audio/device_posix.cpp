#include <dlfcn.h>

#include "client/audio/device.h"

namespace periapsis::audio {
namespace {

// ALC_CONNECTED, of the extension ALC_EXT_disconnect.
constexpr int connected_query = 0x313;

// From the OpenAL that SFML has loaded, so that the build needs neither its headers nor its library.
template <typename Function>
Function* openal_function(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
}

}  // namespace

bool Device::is_connected() const {
    static const auto current_context = openal_function<void*()>("alcGetCurrentContext");
    static const auto device_of = openal_function<void*(void*)>("alcGetContextsDevice");
    static const auto get_integers = openal_function<void(void*, int, int, int*)>("alcGetIntegerv");
    if (current_context == nullptr || device_of == nullptr || get_integers == nullptr) return true;
    void* context = current_context();
    if (context == nullptr) return false;
    // An OpenAL without the extension leaves this as it is.
    int connected = 1;
    get_integers(device_of(context), connected_query, 1, &connected);
    return connected != 0;
}

}  // namespace periapsis::audio
