// Asks for memory ahead of its use. Between two of a room's ticks, the kernel's work and the machine's other
// tenants push it out of the cache, and fetching it all at once costs far less than line by line.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace periapsis {

inline void prefetch_bytes(const void* start, std::size_t size) {
    constexpr std::size_t line_bytes = 64;
    const char* bytes = static_cast<const char*>(start);
    for (std::size_t at = 0; at < size; at += line_bytes) __builtin_prefetch(bytes + at);
    // Otherwise GCC finds that the caller has no effect, and leaves it out.
    asm volatile("");
}

template <typename Object>
void prefetch_memory(const Object& object) {
    prefetch_bytes(&object, sizeof object);
}

template <typename Element>
void prefetch_memory(const std::vector<Element>& elements) {
    prefetch_bytes(elements.data(), std::span(elements).size_bytes());
}

}  // namespace periapsis
