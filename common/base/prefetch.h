// Cache prefetching. Between two of a room's ticks, the kernel and other processes evict its state from the
// cache, and prefetching all of it costs far less than missing one line at a time.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace periapsis {

inline void prefetch_bytes(const void* start, std::size_t size) {
    constexpr std::size_t line_bytes = 64;
    const char* bytes = static_cast<const char*>(start);
    for (std::size_t at = 0; at < size; at += line_bytes) __builtin_prefetch(bytes + at);
    // Without this, GCC decides that the caller has no side effects and removes the call.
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
