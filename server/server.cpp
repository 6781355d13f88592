#include "server/server.h"

#include <set>
#include <thread>

#include "common/link/udp_socket.h"
#include "server/rooms/checkpoint.h"
#include "server/rooms/members.h"

namespace periapsis {

Server::Server(ShardConfig shard_config, std::span<DatagramSocket* const> sockets, Storage& its_storage,
               LogWriter its_log, TimePoint now)
    : config(shard_config.lobby),
      public_key(shard_config.identity.public_key()),
      storage(its_storage),
      log(std::move(its_log)),
      queues(sockets.size()),
      stats(sockets.size()),
      directory(config.limits, config.password, queues, log, std::bind_front(&Storage::save_room, &storage)) {
    directory.admission.bans = storage.bans();
    std::vector<Room> rooms;
    std::set<std::string> codes;
    const auto resume = [&](const std::string& code, std::string_view bytes) {
        Room room = restore_room(bytes, config.catalog, config.limits, now);
        if (room.code != code || !codes.insert(code).second) throw std::runtime_error("it is another room's");
        rooms.push_back(std::move(room));
    };
    for (const std::string& code : storage.load_rooms(resume)) directory.registry.codes().reserve(code);

    shard_config.keeps_rooms = storage.keeps_rooms();
    shard_config.returning = count_members(rooms);
    for (std::size_t shard = 0; shard < sockets.size(); ++shard)
        shards.emplace_back(shard_config, *sockets[shard], queues[shard], stats[shard], now);
    for (std::size_t room = 0; room < rooms.size(); ++room)
        shards[room % shards.size()].resume_room(std::move(rooms[room]));
    // The directory must know the resumed rooms' codes before it gives any out.
    directory.run_once(now);
}

void Server::poll(TimePoint now) {
    directory.run_once(now);
    if (directory.has_drained(now)) stop();
}

void Server::stop() {
    if (std::exchange(is_stopping_, true)) return;
    log({.text = "shutting down"});
    directory.tell_shards(Shutdown{});
}

void run_on_one_thread(Server& server, const UdpSocket& socket) {
    while (const auto sleep = server.shards.front().run_once(Clock::now)) {
        server.poll(Clock::now());
        if (server.queues.front().to_shard.needs_wake()) continue;
        // Windows sleeps in whole milliseconds, and would spin through the rest.
        const auto pause = std::chrono::ceil<std::chrono::milliseconds>(sleep->until - Clock::now());
        sleep->wakes_for_traffic ? socket.await_datagram(pause) : std::this_thread::sleep_for(pause);
    }
}

}  // namespace periapsis
