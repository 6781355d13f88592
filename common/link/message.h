// Parses a protobuf message from a view of bytes.
#pragma once

#include <string_view>

namespace periapsis {

template <typename Message>
bool parse_message(std::string_view bytes, Message& message) {
    return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace periapsis
