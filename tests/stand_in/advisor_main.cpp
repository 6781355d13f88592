// Serves system_one.h on a free port of 127.0.0.1, over TLS if it is given a certificate.
// Usage: advisor_stand_in FOLDER KEY [CERTIFICATE_AND_ITS_KEY.pem]
//
// It writes the port to FOLDER/port, and appends a line of JSON for each request to FOLDER/requests. For
// each, it reads from FOLDER/manner a manner and a delay in milliseconds. Beyond those of system_one.h,
// "hang" never answers, "drip" sends a byte every 100 ms, "cut" hangs up halfway, "close" hangs up
// unannounced after answering, "drop" hangs up with no answer, "noise" is not HTTP, and "wordy" has 80 kB of
// header, a line at a time.
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <thread>

#include "tests/stand_in/system_one.h"

namespace periapsis::stand_in {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Tcp = asio::ip::tcp;
using std::chrono::milliseconds;

struct Desk {
    std::filesystem::path folder;
    std::string key;
    std::mutex mutex;
    int in_flight = 0;
};

std::string wire_form(const Response& response) {
    std::string text =
        "HTTP/1.1 " + std::to_string(response.status) + " Status\r\nContent-Type: application/json\r\n";
    for (const auto& [name, value] : response.headers)
        text.append(name).append(": ").append(value).append("\r\n");
    return text + "Content-Length: " + std::to_string(response.body.size()) + "\r\n\r\n" + response.body;
}

// Sends the first line and 80 kB of header, and gives what remains to send. Each piece ends a byte into the
// next line, which is when Beast lets go of the one before.
template <typename Stream>
std::string pad_header(Stream& stream, const std::string& reply) {
    const std::size_t first_end = reply.find('\n') + 1;
    asio::write(stream, asio::buffer(reply.substr(0, first_end) + "X"));
    for (int line = 0; line < 200; ++line) {
        std::this_thread::sleep_for(milliseconds(2));
        asio::write(stream, asio::buffer(": " + std::string(400, 'x') + "\r\nX"));
    }
    return ": x\r\n" + reply.substr(first_end);
}

// Until it throws, or the manner is to hang up.
template <typename Stream>
void converse(Stream& stream, Desk& desk, int connection) {
    boost::beast::flat_buffer buffer;
    for (std::string manner = "first"; manner != "cut" && manner != "close";) {
        http::request<http::string_body> request;
        http::read(stream, buffer, request);
        int delay_ms = 0;
        std::ifstream(desk.folder / "manner") >> manner >> delay_ms;
        const Response response = answer({std::string(request.method_string()), std::string(request.target()),
                                          std::string(request[http::field::authorization]),
                                          std::string(request[http::field::content_type]), request.body()},
                                         desk.key, manner);
        std::unique_lock lock(desk.mutex);
        std::ofstream(desk.folder / "requests", std::ios::app)
            << R"({"connection":)" << connection << R"(,"in_flight":)" << ++desk.in_flight << R"(,"status":)"
            << response.status << R"(,"body":)" << (request.body().empty() ? "null" : request.body())
            << "}\n";
        lock.unlock();
        std::this_thread::sleep_for(milliseconds(delay_ms));
        lock.lock();
        --desk.in_flight;
        lock.unlock();

        if (manner == "drop") return;
        std::string bytes = manner == "noise"  ? "SSH-2.0-OpenSSH\r\n\r\n"
                            : manner == "hang" ? ""
                                               : wire_form(response);
        if (manner == "cut") bytes.resize(bytes.size() - response.body.size() / 2);
        for (; manner == "drip" && !bytes.empty(); bytes.erase(0, 1)) {
            asio::write(stream, asio::buffer(bytes, 1));
            std::this_thread::sleep_for(milliseconds(100));
        }
        if (manner == "wordy") bytes = pad_header(stream, bytes);
        asio::write(stream, asio::buffer(bytes));
    }
}

[[noreturn]] void listen(Desk& desk, const char* certificate) {
    asio::io_context io;
    asio::ssl::context tls(asio::ssl::context::tls_server);
    if (certificate != nullptr) {
        tls.use_certificate_chain_file(certificate);
        tls.use_private_key_file(certificate, asio::ssl::context::pem);
    }
    Tcp::acceptor acceptor(io, {asio::ip::address_v4::loopback(), 0});
    std::ofstream(desk.folder / "port") << acceptor.local_endpoint().port();
    for (int connection = 1;; ++connection) {
        std::thread([&, connection,
                     stream = asio::ssl::stream<Tcp::socket>(acceptor.accept(), tls)]() mutable {
            try {
                stream.next_layer().set_option(Tcp::no_delay(true));
                if (certificate == nullptr) return converse(stream.next_layer(), desk, connection);
                stream.handshake(asio::ssl::stream_base::server);
                converse(stream, desk, connection);
            } catch (const boost::system::system_error&) {
                // The client has gone.
            }
        }).detach();
    }
}

}  // namespace
}  // namespace periapsis::stand_in

int main(int argc, char** argv) {
    if (argc < 3) return 2;
    std::signal(SIGPIPE, SIG_IGN);
    periapsis::stand_in::Desk desk{argv[1], argv[2]};
    periapsis::stand_in::listen(desk, argc > 3 ? argv[3] : nullptr);
}
