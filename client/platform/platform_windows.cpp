#include <windows.h>
// This header needs windows.h to come first.
#include <shlobj.h>

#include <array>
#include <cstdio>
#include <system_error>

#include "client/platform/platform.h"
#include "common/os/fine_timer.h"

namespace periapsis {
namespace {

bool has_stderr = true;

void set_class_value(const wchar_t* key, const wchar_t* name, const std::wstring& value) {
    const LSTATUS error = RegSetKeyValueW(
        HKEY_CURRENT_USER, (std::wstring(L"Software\\Classes\\periapsis") + key).c_str(), name, REG_SZ,
        value.c_str(), static_cast<DWORD>((value.size() + 1) * sizeof(wchar_t)));
    if (error != ERROR_SUCCESS)
        throw std::system_error(error, std::system_category(), "cannot write to the registry");
}

bool has_glyph(const wchar_t* face, wchar_t character) {
    HDC context = CreateCompatibleDC(nullptr);
    HFONT font = CreateFontW(0, 0, 0, 0, FW_NORMAL, 0, 0, 0, DEFAULT_CHARSET, 0, 0, 0, 0, face);
    SelectObject(context, font);
    WORD glyph = 0xFFFF;
    GetGlyphIndicesW(context, &character, 1, &glyph, GGI_MARK_NONEXISTING_GLYPHS);
    DeleteDC(context);
    DeleteObject(font);
    return glyph != 0xFFFF;
}

}  // namespace

// The game has no console of its own, so it uses its parent's, unless its output is redirected.
void prepare_process() {
    ask_for_fine_timer();
    const auto is_open = [](DWORD which) { return GetFileType(GetStdHandle(which)) != FILE_TYPE_UNKNOWN; };
    const bool has_output = is_open(STD_OUTPUT_HANDLE);
    const bool has_errors = is_open(STD_ERROR_HANDLE);
    const bool has_console = AttachConsole(ATTACH_PARENT_PROCESS) != 0;
    if (!has_output) std::freopen(has_console ? "CONOUT$" : "NUL", "w", stdout);
    if (!has_errors) std::freopen(has_console ? "CONOUT$" : "NUL", "w", stderr);
    has_stderr = has_errors || has_console;
}

void show_failure(const std::string& text) {
    // The manifest makes narrow text UTF-8.
    if (!has_stderr) MessageBoxA(nullptr, text.c_str(), "Periapsis", MB_OK | MB_ICONERROR);
}

void require_display() {}

std::filesystem::path own_program() {
    std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

void claim_invites() {
    const std::wstring program = L'"' + own_program().native() + L'"';
    set_class_value(L"", nullptr, L"URL:Periapsis invite");
    set_class_value(L"", L"URL Protocol", L"");
    set_class_value(L"\\DefaultIcon", nullptr, program + L",0");
    // After the two hyphens, nothing in a link can pass for a flag.
    set_class_value(L"\\shell\\open\\command", nullptr, program + L" -- \"%1\"");
}

std::optional<std::string> take_opened_invite() {
    return std::nullopt;
}

char letter_in_place_of(char letter) {
    const UINT key = MapVirtualKeyW(pc_scan_code(letter), MAPVK_VSC_TO_VK);
    return key >= 'A' && key <= 'Z' ? static_cast<char>(key - 'A' + 'a') : letter;
}

std::optional<SystemFont> system_font_for(char32_t character) {
    // Fonts that every Windows installation has, whatever its language.
    constexpr auto fonts =
        std::to_array<std::pair<const wchar_t*, const wchar_t*>>({{L"Segoe UI", L"segoeui.ttf"},
                                                                  {L"Microsoft YaHei", L"msyh.ttc"},
                                                                  {L"Yu Gothic", L"YuGothR.ttc"},
                                                                  {L"Malgun Gothic", L"malgun.ttf"},
                                                                  {L"Leelawadee UI", L"LeelawUI.ttf"},
                                                                  {L"Nirmala UI", L"Nirmala.ttf"},
                                                                  {L"Nirmala UI", L"Nirmala.ttc"},
                                                                  {L"Segoe UI Symbol", L"seguisym.ttf"}});
    std::array<wchar_t, MAX_PATH> folder{};
    if (character > 0xFFFF || FAILED(SHGetFolderPathW(nullptr, CSIDL_FONTS, nullptr, 0, folder.data())))
        return std::nullopt;
    for (const auto& [face, name] : fonts) {
        const std::filesystem::path file = std::filesystem::path(folder.data()) / name;
        if (std::error_code ignored;
            std::filesystem::exists(file, ignored) && has_glyph(face, static_cast<wchar_t>(character)))
            return SystemFont{file, 0};
    }
    return std::nullopt;
}

}  // namespace periapsis
