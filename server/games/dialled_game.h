// Builds a Game from a DialSet and a Match whose constructor takes those dials and a MatchSetup.
#pragma once

#include "server/games/game.h"

namespace periapsis {

template <typename Dials, typename GameMatch>
class DialledGame final : public Game {
public:
    explicit DialledGame(const GameInfo& info) : info_(info) { dials_.list_arrays(list_); }

    const GameInfo& info() const override { return info_; }
    const std::vector<Dial>& dials() const override { return list_; }
    std::unique_ptr<Match> start(const MatchSetup& setup) const override {
        return std::make_unique<GameMatch>(dials_, setup);
    }

private:
    const GameInfo& info_;
    std::vector<Dial> list_;
    Dials dials_{{&list_}};
};

}  // namespace periapsis
