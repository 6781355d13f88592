#include "client/practice_server.h"

#include <fmt/core.h>

#define BOOST_PROCESS_USE_STD_FS
#include <algorithm>
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <boost/process/pipe.hpp>

namespace periapsis {

namespace process = boost::process;

// Dropping `child` kills it, which a server with no files and no other players can take.
struct PracticeServer::Process {
    process::pipe lifeline;
    process::ipstream output;
    process::child child;
};

PracticeServer::PracticeServer(const std::filesystem::path& program) : process_(std::make_unique<Process>()) {
    std::error_code error;
    process_->child =
        process::child(process::exe = program.string(), process::args = {"--practice"},
                       process::std_in<process_->lifeline, process::std_out> process_->output, error);
    if (error || !(process_->output >> address_.port)) {
        throw std::runtime_error(fmt::format("practice needs the server at {}, which did not start{}",
                                             program.string(), error ? ": " + error.message() : ""));
    }
}

PracticeServer::~PracticeServer() = default;

}  // namespace periapsis
