// Finds a host's addresses. Asio's own resolver would hold up the server's exit for as long as DNS hangs.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <functional>
#include <mutex>

namespace periapsis {

class NameLookup {
public:
    using Endpoints = std::vector<boost::asio::ip::tcp::endpoint>;
    // With no endpoints, the text says why.
    using Done = std::function<void(const Endpoints&, const std::string&)>;

    NameLookup(boost::asio::io_context& io, std::string host, std::string port);
    ~NameLookup();
    NameLookup(const NameLookup&) = delete;
    NameLookup& operator=(const NameLookup&) = delete;

    // Those who ask while one is under way share it.
    void find(Done done);

private:
    // All that the thread, which may outlive this, can reach.
    struct Shared {
        std::mutex mutex;
        NameLookup* owner = nullptr;
    };

    boost::asio::io_context& io_;
    std::string host_;
    std::string port_;
    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
    std::vector<Done> waiting_;
};

}  // namespace periapsis
