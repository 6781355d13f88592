#include "server/advisor/system_io.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include "server/advisor/ledger_file.h"

namespace periapsis {

std::unique_ptr<Service> open_service(boost::asio::io_context& io, AdvisorSettings settings,
                                      const std::filesystem::path& state_dir) {
    namespace asio = boost::asio;
    if (!settings.is_on()) return nullptr;
    settings.key = key_of(settings);
    const auto load = [state_dir] {
        if (state_dir.empty())
            throw std::runtime_error("state_dir is off, so its spending could not be kept");
        return load_ledger(state_dir);
    };
    // A slow disk must not hold up the directory, which shares the service's thread.
    const auto save = [&io, state_dir, disk = std::make_shared<asio::thread_pool>(1)](
                          Ledger ledger, std::function<void(const std::string&)> then) {
        asio::post(*disk, [&io, state_dir, ledger = std::move(ledger), then = std::move(then),
                           work = asio::make_work_guard(io)] {
            std::string failure;
            try {
                save_ledger(state_dir, ledger);
            } catch (const std::exception& error) {
                failure = error.what();
            }
            asio::post(io, [then, failure] { then(failure); });
        });
    };
    SystemIo system_io{
        Clock::now, [] { return std::time(nullptr); },
        make_web_client(io, {parse_service_url(settings.url), advisor_timeout, max_advisor_bytes}), load,
        save};
    return std::make_unique<Service>(std::move(settings), std::move(system_io));
}

}  // namespace periapsis
