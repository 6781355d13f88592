// SFML 2 keeps text in strings of unsigned integers, whose std::char_traits libc++ 19 (Xcode 16.3) removed.
// On macOS, this is included ahead of every source of SFML and of the client.
#pragma once

#include <algorithm>
#include <cwchar>
#include <iosfwd>
#include <string>

#if _LIBCPP_VERSION >= 190000

template <typename Unit>
struct UnsignedCharTraits {
    using char_type = Unit;
    using int_type = long long;
    using off_type = std::streamoff;
    using pos_type = std::streampos;
    using state_type = std::mbstate_t;

    static void assign(Unit& to, const Unit& from) { to = from; }
    static Unit* assign(Unit* to, std::size_t count, Unit unit) {
        return std::fill_n(to, count, unit) - count;
    }
    static Unit* copy(Unit* to, const Unit* from, std::size_t count) { return move(to, from, count); }
    static Unit* move(Unit* to, const Unit* from, std::size_t count) {
        return static_cast<Unit*>(__builtin_memmove(to, from, count * sizeof(Unit)));
    }

    static bool eq(Unit a, Unit b) { return a == b; }
    static bool lt(Unit a, Unit b) { return a < b; }
    static int compare(const Unit* a, const Unit* b, std::size_t count) {
        const auto difference = std::mismatch(a, a + count, b);
        return difference.first == a + count ? 0 : *difference.first < *difference.second ? -1 : 1;
    }
    static const Unit* find(const Unit* text, std::size_t count, const Unit& unit) {
        const Unit* found = std::find(text, text + count, unit);
        return found == text + count ? nullptr : found;
    }
    static std::size_t length(const Unit* text) {
        std::size_t count = 0;
        while (text[count] != 0) ++count;
        return count;
    }
};

template <>
struct std::char_traits<unsigned char> : UnsignedCharTraits<unsigned char> {};
template <>
struct std::char_traits<unsigned short> : UnsignedCharTraits<unsigned short> {};
template <>
struct std::char_traits<unsigned int> : UnsignedCharTraits<unsigned int> {};

#endif
