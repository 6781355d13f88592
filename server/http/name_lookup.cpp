#include "server/http/name_lookup.h"

#include <boost/asio/post.hpp>
#include <thread>

namespace periapsis {

NameLookup::NameLookup(boost::asio::io_context& io, std::string host, std::string port)
    : io_(io), host_(std::move(host)), port_(std::move(port)) {
    shared_->owner = this;
}

NameLookup::~NameLookup() {
    const std::lock_guard lock(shared_->mutex);
    shared_->owner = nullptr;
}

void NameLookup::find(Done done) {
    waiting_.push_back(std::move(done));
    if (waiting_.size() > 1) return;
    std::thread([shared = shared_, host = host_, port = port_] {
        boost::asio::io_context own;
        boost::system::error_code error;
        const auto results = boost::asio::ip::tcp::resolver(own).resolve(
            host, port, boost::asio::ip::tcp::resolver::numeric_service, error);
        const std::lock_guard lock(shared->mutex);
        if (shared->owner == nullptr) return;
        boost::asio::post(shared->owner->io_,
                          [shared, error, found = Endpoints(results.begin(), results.end())] {
                              if (shared->owner == nullptr) return;
                              for (const Done& waiter : std::exchange(shared->owner->waiting_, {}))
                                  waiter(found, error.message());
                          });
    }).detach();
}

}  // namespace periapsis
