// Views of bytes, as libsodium and protobuf take them.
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

template <typename Message>
bool parse_message(std::string_view bytes, Message& message) {
    return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace periapsis
