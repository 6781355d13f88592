// Lets std::visit take a lambda for each alternative.
#pragma once

namespace periapsis {

template <typename... Handlers>
struct Overloaded : Handlers... {
    using Handlers::operator()...;
};

template <typename... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

}  // namespace periapsis
