// Derives a table's schema from its row struct, whose columns BOOST_DESCRIBE_STRUCT lists.
#pragma once

#include <array>
#include <bit>
#include <boost/describe/members.hpp>
#include <boost/mp11/tuple.hpp>
#include <numeric>
#include <tuple>

#include "common/view/view.h"

namespace periapsis {

// Each column takes its member's name. An array member is one column for each element, and those take
// `element_names` in order.
template <typename Row>
TableSchema table_of(std::string name, const std::vector<std::string>& element_names = {}) {
    using Members = boost::describe::describe_members<Row, boost::describe::mod_public>;
    constexpr boost::mp11::mp_rename<Members, std::tuple> members;
    constexpr auto total_size = [](auto... member) { return (sizeof(Row{}.*member.pointer) + ... + 0); };
    static_assert(sizeof(Row::id) + std::apply(total_size, members) == sizeof(Row),
                  "BOOST_DESCRIBE_STRUCT must list every member except id");

    // A row in which each member holds the index of its own column.
    std::array<Cell, sizeof(Row) / sizeof(Cell)> cells{};
    std::iota(cells.begin(), cells.end(), -1);
    const auto indexes = std::bit_cast<Row>(cells);

    std::vector<Column> columns(cells.size() - 1);
    std::size_t element = 0;
    boost::mp11::tuple_for_each(members, [&](auto member) {
        const auto& field = indexes.*member.pointer;
        if constexpr (sizeof field == sizeof(Cell)) {
            columns[static_cast<Cell>(field)].name = member.name;
        } else {
            for (const Cell index : field) columns[index].name = element_names.at(element++);
        }
    });
    if constexpr (requires { Row::blends; }) {
        for (const auto& [member, period] : Row::blends)
            columns[indexes.*member] = {columns[indexes.*member].name, true, period};
    }
    return {std::move(name), std::move(columns)};
}

}  // namespace periapsis
