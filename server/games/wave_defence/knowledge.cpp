#include "server/games/wave_defence/knowledge.h"

namespace periapsis::wave_defence {

void learn(Knowledge& knowledge, const Contact& contact) {
    std::optional<Contact>& known = knowledge.contacts[contact.seat];
    if (!known || contact.seen_at > known->seen_at || (contact.seen_at == known->seen_at && contact.is_down))
        known = contact;
}

void forget_old(Knowledge& knowledge, const Dials& dials, Tick now) {
    for (std::optional<Contact>& contact : knowledge.contacts) {
        if (contact && (now - contact->seen_at) * tick_s > dials.memory_s) contact.reset();
    }
    for (std::optional<Sound>& sound : knowledge.sounds) {
        if (sound && (now - sound->heard_at) * tick_s > dials.sound_s) sound.reset();
    }
}

bool is_fresh(const Contact& contact, const Dials& dials, Tick now) {
    return (now - contact.seen_at) * tick_s <= dials.contact_s;
}

const Contact* quarry_of(const Knowledge& knowledge, const Dials& dials, Vec2 from, Tick now) {
    const auto rank = [&](const Contact& contact) {
        return std::tuple(!knowledge.sees(contact), !is_fresh(contact, dials, now),
                          distance(from, contact.position));
    };
    const Contact* quarry = nullptr;
    for (const std::optional<Contact>& contact : knowledge.contacts) {
        if (contact && !contact->is_down && (quarry == nullptr || rank(*contact) < rank(*quarry)))
            quarry = &*contact;
    }
    return quarry;
}

const Sound* newest_hostile_sound(const Knowledge& knowledge) {
    const Sound* newest = nullptr;
    for (const std::optional<Sound>& sound : knowledge.sounds) {
        if (sound && !sound->is_friendly && (newest == nullptr || sound->heard_at > newest->heard_at))
            newest = &*sound;
    }
    return newest;
}

Vec2 along_track(const Contact& contact, const Map& map, const Dials& dials, Tick now, double lead_s) {
    const double range =
        length(contact.velocity) * std::min((now - contact.seen_at) * tick_s + lead_s, dials.track_s);
    if (range < 1) return contact.position;
    const Vec2 way = unit(contact.velocity);
    const double free = map.cast(contact.position, way, range + dials.drone_radius).distance;
    return contact.position + way * std::max(0.0, free - dials.drone_radius);
}

}  // namespace periapsis::wave_defence
