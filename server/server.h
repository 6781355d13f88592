// Wires shards, a directory and storage into a server, on any system. periapsis-server, practice and the
// tests all run this one; they differ in the sockets, the clock and the threads that they give it.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "server/directory/directory.h"
#include "server/shard/shard.h"
#include "server/state/storage.h"

namespace periapsis {

class UdpSocket;

class Server {
public:
    // One shard for each socket. Resumes the stored rooms, and throws if they cannot all be tried.
    Server(ShardConfig shard_config, std::span<DatagramSocket* const> sockets, Storage& its_storage,
           LogWriter its_log, TimePoint now);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    // The main thread's work. Call it when a shard has sent mail, and a few times a second.
    void poll(TimePoint now);
    // Tells the shards to shut down.
    void stop();

    const LobbyConfig config;
    const std::string public_key;
    Storage& storage;
    const LogWriter log;
    // These three are by shard.
    std::vector<ShardQueues> queues;
    std::vector<Stats> stats;
    std::deque<Shard> shards;
    Directory directory;

private:
    bool is_stopping_ = false;
};

// Runs a server of one shard on this thread, until it stops.
void run_on_one_thread(Server& server, const UdpSocket& socket);

}  // namespace periapsis
