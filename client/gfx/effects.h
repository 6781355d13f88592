// Sparks, shock rings, shake and flash. They are the client's own, and change nothing in the match.
#pragma once

#include <functional>
#include <vector>

#include "client/gfx/canvas.h"
#include "client/gfx/palette.h"
#include "common/base/random.h"

namespace periapsis {

class Effects {
public:
    // New sparks and waves beyond these limits are dropped.
    static constexpr std::size_t max_sparks = 1500;
    static constexpr std::size_t max_waves = 32;

    void spark(Vec2 place, Vec2 velocity, double life_s, Colour colour);
    void burst(Vec2 place, int count, double speed, Colour colour);
    void wave(Vec2 centre, double radius, double life_s, Colour colour);
    void shake(double px) { shake_px_ = std::max(shake_px_, px); }
    void flash(Colour colour) { flash_ = colour; }

    // `pull` gives the acceleration that sparks feel at a place.
    void advance(double seconds, const std::function<Vec2(Vec2)>& pull);
    void draw(Canvas& canvas) const;

    Vec2 shake_offset() const { return shake_offset_ * appearance.shake; }
    Colour flash_colour() const { return flash_.faded(appearance.flash); }
    // How far the waves push the background at a place.
    Vec2 ripple_at(Vec2 place) const;
    Random& random() { return random_; }

private:
    struct Spark {
        Vec2 place;
        Vec2 velocity;
        double life_s = 0;
        double age_s = 0;
        Colour colour;
    };

    struct Wave {
        Vec2 centre;
        double radius = 0;
        double life_s = 0;
        double age_s = 0;
        Colour colour;

        double strength() const { return 1 - age_s / life_s; }
        double front() const { return radius * (1 - strength() * strength() * strength()); }
    };

    Random random_{1};
    std::vector<Spark> sparks_;
    std::vector<Wave> waves_;
    double shake_px_ = 0;
    Vec2 shake_offset_{};
    Colour flash_{.alpha = 0};
};

}  // namespace periapsis
