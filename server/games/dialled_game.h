// A Game made of a struct of dials, which list_dials() names, and a Match that is built from them.
#pragma once

#include "server/games/game.h"

namespace periapsis {

template <typename Dials, typename GamesMatch>
class DialledGame final : public Game {
public:
    explicit DialledGame(const GameInfo& info) : info_(info) {}

    const GameInfo& info() const override { return info_; }
    const std::vector<Dial>& dials() const override { return list_; }
    std::unique_ptr<Match> start(const MatchSetup& setup) const override {
        return std::make_unique<GamesMatch>(dials_, setup);
    }

private:
    const GameInfo& info_;
    Dials dials_;
    std::vector<Dial> list_ = list_dials(dials_);
};

}  // namespace periapsis
