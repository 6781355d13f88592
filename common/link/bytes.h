// libsodium takes unsigned bytes, while protobuf and the rest of us keep bytes in strings.
#pragma once

#include <string>
#include <string_view>

namespace periapsis {

inline const unsigned char* bytes_of(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

inline unsigned char* writable(std::string& text) {
    return reinterpret_cast<unsigned char*>(text.data());
}

}  // namespace periapsis
