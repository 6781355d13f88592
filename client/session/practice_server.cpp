#include "client/session/practice_server.h"

#include <fmt/format.h>

#define BOOST_PROCESS_USE_STD_FS
// Boost.Process uses these without including them.
#include <algorithm>
#include <boost/system/error_code.hpp>
#if __has_include(<boost/process/v1/child.hpp>)
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/io.hpp>
#include <boost/process/v1/pipe.hpp>
namespace process = boost::process::v1;
#else
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <boost/process/pipe.hpp>
namespace process = boost::process;
#endif

#include "client/platform/platform.h"
#include "common/os/files.h"

namespace periapsis {
namespace {

std::filesystem::path practice_program() {
    const std::filesystem::path game = own_program();
    const std::filesystem::path name = std::filesystem::path("periapsis-practice") += game.extension();
    // A package keeps it out of the user's PATH.
    const std::filesystem::path installed = game.parent_path() / "../libexec/periapsis" / name;
    return is_absent(installed) ? game.parent_path() / name : installed;
}

}  // namespace

// Destroying `child` kills the server, which is safe since it has no files and no other players.
struct PracticeServer::Process {
    process::pipe input;
    process::ipstream output;
    process::child child;
};

PracticeServer::PracticeServer() : process_(std::make_unique<Process>()) {
    const std::filesystem::path program = practice_program();
    std::error_code error;
    process_->child =
        process::child(process::exe = program.native(),
                       process::std_in<process_->input, process::std_out> process_->output, error);
    if (error || !(process_->output >> address_.port)) {
        throw std::runtime_error(fmt::format("practice needs the server at {}, which did not start{}",
                                             program.string(), error ? ": " + error.message() : ""));
    }
}

PracticeServer::~PracticeServer() = default;

}  // namespace periapsis
