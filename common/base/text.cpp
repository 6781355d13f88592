#include "common/base/text.h"

#include <utf8proc.h>

#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cstdlib>
#include <limits>
#include <memory>

namespace periapsis {
namespace {

// More than any script needs on one letter; a taller stack only spills over other lines.
constexpr int max_stacked_marks = 3;

std::u32string normalised(std::string_view text, int options) {
    utf8proc_uint8_t* mapped = nullptr;
    const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                                   &mapped, static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);

    std::u32string points;
    for (utf8proc_ssize_t at = 0; at < size;) {
        utf8proc_int32_t point = 0;
        at += utf8proc_iterate(mapped + at, size - at, &point);
        points.push_back(static_cast<char32_t>(point));
    }
    return points;
}

void append(std::string& text, char32_t point) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), bytes.data());
    text.append(bytes.begin(), bytes.begin() + size);
}

// A joiner is invisible, but changes how its neighbours are drawn: in emoji, and in Arabic and Indic scripts.
enum class Kind { visible, mark, joiner, space, hidden };

Kind kind_of(char32_t point) {
    constexpr char32_t blank_braille = 0x2800;
    if (point == U'\t' || point == U'\n' || point == blank_braille) return Kind::space;
    if (is_joiner(point)) return Kind::joiner;
    // The block of emoji, some of which are newer than the library's tables.
    if (point >= 0x1F300 && point <= 0x1FAFF) return Kind::visible;
    const utf8proc_property_t& property = *utf8proc_get_property(static_cast<utf8proc_int32_t>(point));
    if (property.ignorable != 0) return Kind::hidden;
    switch (property.category) {
        case UTF8PROC_CATEGORY_ZS:
        case UTF8PROC_CATEGORY_ZL:
        case UTF8PROC_CATEGORY_ZP: return Kind::space;
        case UTF8PROC_CATEGORY_MN:
        case UTF8PROC_CATEGORY_ME: return Kind::mark;
        case UTF8PROC_CATEGORY_CC:
        case UTF8PROC_CATEGORY_CF:
        case UTF8PROC_CATEGORY_CN:
        case UTF8PROC_CATEGORY_CO:
        case UTF8PROC_CATEGORY_CS: return Kind::hidden;
        default: return Kind::visible;
    }
}

// Cyrillic and Greek letters, and Latin signs, that are drawn like another Latin letter.
char32_t latin_lookalike(char32_t point) {
    constexpr std::u32string_view lookalikes = U"АВЕКМНОРСТУХЅІЈаеорсухѕіјһԁԛԝΑΒΕΖΗΙΚΜΝΟΡΤΥΧοινρυ01|ıɡ";
    constexpr std::u32string_view latin = U"ABEKMHOPCTYXSIJaeopcyxsijhdqwABEZHIKMNOPTYXoivpuollig";
    static_assert(lookalikes.size() == latin.size());
    const std::size_t at = lookalikes.find(point);
    return at == std::u32string_view::npos ? point : latin[at];
}

// Whether a joiner affects drawing. Beside Latin, Greek or Cyrillic, or at the end of a word, it does not,
// and is only a hidden character.
bool joins_something(const std::u32string& points, std::size_t at) {
    const auto is_joinable = [&points](std::size_t index) {
        constexpr char32_t first_arabic = 0x600;
        return index < points.size() && points[index] >= first_arabic &&
               kind_of(points[index]) < Kind::joiner;
    };
    if (points[at] == emoji_selector) return is_joinable(at - 1);
    const bool follows_selector = at > 0 && points[at - 1] == emoji_selector;
    return is_joinable(at - (follows_selector ? 2 : 1)) && is_joinable(at + 1);
}

std::string cleaned(std::string_view text, int max_characters, int options) {
    const std::u32string points = normalised(text, options);
    std::string clean;
    int characters = 0;
    int marks = max_stacked_marks;
    bool has_pending_space = false;
    for (std::size_t at = 0; at < points.size(); ++at) {
        const Kind kind = kind_of(points[at]);
        if (kind == Kind::space) has_pending_space = !clean.empty();
        const bool attaches = kind == Kind::mark || (kind == Kind::joiner && joins_something(points, at));
        if (attaches && !has_pending_space && marks++ < max_stacked_marks) append(clean, points[at]);
        if (kind != Kind::visible) continue;
        characters += has_pending_space ? 2 : 1;
        if (characters > max_characters) break;
        if (has_pending_space) clean += ' ';
        append(clean, points[at]);
        has_pending_space = false;
        marks = 0;
    }
    // What stood on either side of a dropped character may now combine, and a cut may have stranded a joiner.
    return clean == text ? clean : cleaned(clean, max_characters, options);
}

}  // namespace

std::string clean_text(std::string_view text, int max_characters) {
    return cleaned(text, max_characters, UTF8PROC_COMPOSE);
}

std::string clean_name(std::string_view name, int max_characters) {
    return cleaned(name, max_characters, UTF8PROC_COMPOSE | UTF8PROC_COMPAT);
}

std::string clean_pasted(std::string_view text) {
    return from_utf8(text).empty() ? boost::trim_copy(std::string(text))
                                   : clean_name(text, std::numeric_limits<int>::max());
}

std::u32string from_utf8(std::string_view text) {
    return normalised(text, 0);
}

std::string to_utf8(std::u32string_view characters) {
    std::string text;
    for (const char32_t character : characters) append(text, character);
    return text;
}

std::string confusable_skeleton(std::string_view name) {
    std::string skeleton;
    for (const char32_t point : normalised(name, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE)) {
        if (kind_of(point) == Kind::space) continue;
        const auto lower =
            static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(latin_lookalike(point))));
        // A capital I and a small l look the same in our font.
        append(skeleton, lower == U'i' ? U'l' : lower);
    }
    return skeleton;
}

std::string as_sentence(std::string_view words) {
    const std::string clean = clean_text(words, max_sentence_characters);
    return clean.empty()
               ? ""
               : upper_trimmed(clean.substr(0, 1)) + clean.substr(1) + (clean.ends_with('.') ? "" : ".");
}

std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string lower_trimmed(std::string_view text) {
    return boost::to_lower_copy(clean_pasted(text));
}

std::string upper_trimmed(std::string_view text) {
    return boost::to_upper_copy(lower_trimmed(text));
}

}  // namespace periapsis
