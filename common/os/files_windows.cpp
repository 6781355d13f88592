#include <fmt/format.h>
#include <windows.h>
// It needs windows.h first.
#include <shlobj.h>

#include <system_error>

#include "common/os/files.h"

namespace periapsis {
namespace {

namespace fs = std::filesystem;

std::system_error cannot_write(const fs::path& path, std::error_code error) {
    return {error, fmt::format("cannot write {}", path.string())};
}

fs::path known_folder(const KNOWNFOLDERID& id) {
    wchar_t* found = nullptr;
    const HRESULT result = SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &found);
    const std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> owned(found, &CoTaskMemFree);
    if (FAILED(result))
        throw std::system_error(result, std::system_category(), "cannot find your profile's folder");
    return found;
}

// Null if it fails. Others may still read, rename or delete the file, as they may on any other system.
std::shared_ptr<void> open_file(const fs::path& path, DWORD access, DWORD creation) {
    HANDLE file = CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
    return file == INVALID_HANDLE_VALUE ? nullptr : std::shared_ptr<void>(file, &CloseHandle);
}

bool replace_file(const fs::path& temporary, const fs::path& path) {
    // A virus scanner or another window of the game may have the old one open for a moment.
    for (int tries = 0; MoveFileExW(temporary.c_str(), path.c_str(),
                                    MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) == 0;
         ++tries) {
        if (tries == 20) return false;
        Sleep(10);
    }
    return true;
}

}  // namespace

fs::path home_folder() {
    return known_folder(FOLDERID_Profile);
}

std::string ownership_advice(const fs::path& /*path*/) {
    return "";
}

fs::path state_home() {
    return known_folder(FOLDERID_LocalAppData);
}

fs::path config_home() {
    return known_folder(FOLDERID_RoamingAppData);
}

fs::path data_home() {
    return state_home();
}

std::shared_ptr<void> try_lock(const fs::path& path) {
    const std::shared_ptr<void> file = open_file(path, GENERIC_READ, OPEN_EXISTING);
    // A Windows lock also blocks reads of the locked bytes, so lock one byte far past the end.
    OVERLAPPED place{};
    place.OffsetHigh = 1U << 30;
    return file && LockFileEx(file.get(), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                              &place) != 0
               ? file
               : nullptr;
}

void make_writable_folder(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error) throw cannot_write(path, error);
}

// The file inherits its permissions from the profile folder, which only its owner can read.
void write_private_file(const fs::path& file_or_link, std::string_view contents) {
    const fs::path path = follow_links(file_or_link);
    make_writable_folder(fs::absolute(path).parent_path());
    const fs::path temporary = fs::path(path) +=
        fmt::format(".{}.{}", GetCurrentThreadId(), GetTickCount64());
    const std::shared_ptr<void> file = open_file(temporary, GENERIC_WRITE, CREATE_NEW);
    DWORD written = 0;
    if (file &&
        WriteFile(file.get(), contents.data(), static_cast<DWORD>(contents.size()), &written, nullptr) != 0 &&
        FlushFileBuffers(file.get()) != 0 && replace_file(temporary, path))
        return;
    const std::error_code error(static_cast<int>(GetLastError()), std::system_category());
    if (file) DeleteFileW(temporary.c_str());
    throw cannot_write(path, error);
}

}  // namespace periapsis
