#include "client/gfx/effects.h"

namespace periapsis {

void Effects::spark(Vec2 place, Vec2 velocity, double life_s, Colour colour) {
    if (sparks_.size() < max_sparks) sparks_.push_back({place, velocity, life_s, 0, colour});
}

void Effects::burst(Vec2 place, int count, double speed, Colour colour) {
    for (int i = 0; i < count && sparks_.size() < max_sparks; ++i) {
        const Vec2 direction = heading(random_.between(0, full_turn));
        spark(place, direction * speed * random_.between(0.25, 1), random_.between(0.3, 0.9),
              mix(colour, palette::white, random_.between(0, 0.6)));
    }
}

void Effects::wave(Vec2 centre, double radius, double life_s, Colour colour) {
    if (waves_.size() < max_waves) waves_.push_back({centre, radius, life_s, 0, colour});
}

void Effects::advance(double seconds, const std::function<Vec2(Vec2)>& pull) {
    const double kept_speed = std::exp(-2.6 * seconds);
    for (Spark& spark : sparks_) {
        spark.velocity = (spark.velocity + pull(spark.place) * seconds) * kept_speed;
        spark.place += spark.velocity * seconds;
        spark.age_s += seconds;
    }
    for (Wave& wave : waves_) wave.age_s += seconds;
    const auto is_over = [](const auto& effect) { return effect.age_s >= effect.life_s; };
    std::erase_if(sparks_, is_over);
    std::erase_if(waves_, is_over);

    shake_px_ *= std::exp(-9 * seconds);
    shake_offset_ = shake_px_ > 0.1 ? heading(random_.between(0, full_turn)) * shake_px_ : Vec2(0);
    flash_ = flash_.faded(std::exp(-7 * seconds));
}

void Effects::draw(Canvas& canvas) const {
    for (const Wave& wave : waves_) {
        const double front = wave.front();
        canvas.band(wave.centre, front * 0.72, light(wave.colour, 0), front,
                    light(wave.colour, 0.3 * wave.strength()));
        canvas.ring(wave.centre, front, 1 + 3 * wave.strength(),
                    light(mix(wave.colour, palette::white, 0.4), wave.strength()));
    }
    for (const Spark& spark : sparks_) {
        const Vec2 tail = unit(spark.velocity) * 2.0 + at_most(spark.velocity * 0.028, 16);
        canvas.line(spark.place - tail, spark.place, 1.7,
                    light(spark.colour, 1 - spark.age_s / spark.life_s));
    }
}

Vec2 Effects::ripple_at(Vec2 place) const {
    constexpr double thickness = 70;
    Vec2 push{};
    for (const Wave& wave : waves_) {
        const double closeness = 1 - std::abs(distance(place, wave.centre) - wave.front()) / thickness;
        if (closeness > 0)
            push += unit(place - wave.centre) * closeness * wave.strength() * wave.radius * 0.07;
    }
    return push;
}

}  // namespace periapsis
