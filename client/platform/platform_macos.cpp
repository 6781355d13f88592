#include <Carbon/Carbon.h>
#include <mach-o/dyld.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <memory>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "client/platform/platform.h"

namespace periapsis {
namespace {

std::optional<std::string> opened_invite;

// Takes ownership of the result of a Core Foundation Create or Copy function.
template <typename Reference>
auto owned(Reference reference) {
    return std::unique_ptr<std::remove_pointer_t<Reference>, decltype(&CFRelease)>(reference, &CFRelease);
}

OSErr on_link(const AppleEvent* event, AppleEvent* /*reply*/, SRefCon /*unused*/) {
    std::array<char, 1024> text{};
    Size size = 0;
    const OSErr error =
        AEGetParamPtr(event, keyDirectObject, typeUTF8Text, nullptr, text.data(), text.size() - 1, &size);
    if (error == noErr) opened_invite = text.data();
    return error;
}

}  // namespace

void prepare_process() {
    AEInstallEventHandler(kInternetEventClass, kAEGetURL, NewAEEventHandlerUPP(on_link), nullptr, false);
}

void show_failure(const std::string& text) {
    if (isatty(STDERR_FILENO) != 0) return;
    const auto words = owned(CFStringCreateWithCString(nullptr, text.c_str(), kCFStringEncodingUTF8));
    CFOptionFlags answer = 0;
    CFUserNotificationDisplayAlert(0, kCFUserNotificationStopAlertLevel, nullptr, nullptr, nullptr,
                                   CFSTR("Periapsis"), words.get(), nullptr, nullptr, nullptr, &answer);
}

void require_display() {}

std::filesystem::path own_program() {
    std::array<char, PATH_MAX> path{};
    std::uint32_t size = path.size();
    _NSGetExecutablePath(path.data(), &size);
    return std::filesystem::weakly_canonical(path.data());
}

// The bundle's Info.plist declares the scheme.
void claim_invites() {
    const auto bundle = owned(CFBundleCopyBundleURL(CFBundleGetMainBundle()));
    if (!bundle || LSRegisterURL(bundle.get(), true) != noErr)
        throw std::runtime_error("macOS would not register the game");
}

std::optional<std::string> take_opened_invite() {
    return std::exchange(opened_invite, std::nullopt);
}

char letter_in_place_of(char letter) {
    // QWERTY's letters, each at its key code.
    constexpr std::string_view by_code = "asdfhgzxcv bqweryt             ou ip lj k    nm";
    const std::size_t code = by_code.find(letter);
    const auto source = owned(TISCopyCurrentASCIICapableKeyboardLayoutInputSource());
    const auto layout = static_cast<CFDataRef>(
        source ? TISGetInputSourceProperty(source.get(), kTISPropertyUnicodeKeyLayoutData) : nullptr);
    if (code == std::string_view::npos || layout == nullptr) return letter;
    UInt32 dead_keys = 0;
    UniCharCount length = 0;
    UniChar typed = 0;
    UCKeyTranslate(reinterpret_cast<const UCKeyboardLayout*>(CFDataGetBytePtr(layout)),
                   static_cast<UInt16>(code), kUCKeyActionDisplay, 0, LMGetKbdType(),
                   kUCKeyTranslateNoDeadKeysMask, &dead_keys, 1, &length, &typed);
    return typed >= 'a' && typed <= 'z' ? static_cast<char>(typed) : letter;
}

// ImGui cannot read most of macOS's fallback fonts, but it can read this one, which covers most scripts.
std::optional<SystemFont> system_font_for(char32_t /*character*/) {
    return SystemFont{"/System/Library/Fonts/Supplemental/Arial Unicode.ttf", 0};
}

}  // namespace periapsis
