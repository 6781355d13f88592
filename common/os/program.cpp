#include "common/os/program.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "common/base/errors.h"
#include "common/base/number.h"
#include "common/base/text.h"
#include "common/base/version.h"

namespace periapsis {
namespace {

CLI::Option* add_text(CLI::App& app, const Program::Flag& flag,
                      const std::function<void(const std::string&)>& take) {
    return app.add_option_function<std::string>(flag.name, take, flag.help)
        ->type_name(flag.placeholder)
        ->required(flag.required);
}

template <typename Number>
void add_number(CLI::App& app, const Program::Flag& flag, Number& value, Number low, Number high) {
    add_text(app, flag, [&value, name = flag.name, low, high](const std::string& text) {
        value = parse_number(name, text, low, high);
    });
}

// `--password $UNSET --port 1` must not take "--port" for the password, as CLI11 would.
void refuse_missing_values(const CLI::App& app, const std::vector<std::string>& words) {
    for (std::size_t at = 1; at + 1 < words.size(); ++at) {
        const CLI::Option* flag = words[at].starts_with("--") ? app.get_option_no_throw(words[at]) : nullptr;
        if (flag != nullptr && flag->get_items_expected_min() > 0 && words[at + 1].starts_with("--"))
            throw UsageError(
                fmt::format("{0} has no value; if the value starts with --, write {0}=VALUE", words[at]));
    }
}

}  // namespace

Program::Program(const std::string& name, const std::string& summary, const std::string& examples)
    : app_(std::make_unique<CLI::App>(summary, name)) {
    app_->set_version_flag("--version", fmt::format("{} {} (protocol {})", name, release, protocol_version));
    app_->allow_windows_style_options(false);
    app_->footer("Examples:\n" + examples);
    app_->get_formatter()->column_width(36);
}

Program::~Program() = default;

void Program::add(const Flag& flag, bool& value) {
    app_->add_flag(flag.name, value, flag.help);
}

void Program::add(const Flag& flag, std::string& value) {
    add_text(*app_, flag, [&value](const std::string& text) { value = text; });
}

void Program::add(const Flag& flag, std::optional<std::string>& value) {
    add_text(*app_, flag, [&value](const std::string& text) { value = text; });
}

void Program::add(const Flag& flag, std::vector<std::string>& values) {
    app_->add_option(flag.name, values, flag.help)
        ->type_name(flag.placeholder)
        ->required(flag.required)
        ->allow_extra_args(!flag.name.starts_with("--"));
}

void Program::add(const Flag& flag, std::int64_t& value, std::int64_t low, std::int64_t high) {
    add_number(*app_, flag, value, low, high);
}

void Program::add(const Flag& flag, double& value, double low, double high) {
    add_number(*app_, flag, value, low, high);
}

int Program::run(int argc, char** argv, const std::function<void()>& body) {
    const auto fail = [this](int code, const std::string& cause) {
        constexpr int max_characters = 600;
        const std::string line = clean_text(cause, max_characters);
        fmt::print(stderr, "{}: {}\n", app_->get_name(),
                   line.empty() ? "an argument is not valid UTF-8" : line);
        if (on_failure_) on_failure_(line);
        return code;
    };
    try {
        refuse_missing_values(*app_, {argv, argv + argc});
        app_->parse(argc, argv);
        body();
        return 0;
    } catch (const CLI::Success& success) {
        return app_->exit(success);
    } catch (const CLI::ParseError& error) {
        return fail(2, fmt::format("{} (see --help)", error.what()));
    } catch (const UsageError& error) {
        return fail(2, error.what());
    } catch (const Refusal& error) {
        // Here it comes from looking up a game, a bot or an option that the caller named.
        return fail(2, error.what());
    } catch (const std::bad_alloc&) {
        return fail(1, "out of memory");
    } catch (const std::exception& error) {
        return fail(1, error.what());
    }
}

std::map<std::string, std::string> parse_assignments(const std::vector<std::string>& assignments) {
    std::map<std::string, std::string> values;
    for (const std::string& assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string::npos) {
            throw UsageError(fmt::format("--set takes KEY=VALUE, not \"{}\"", assignment));
        }
        values[lower_trimmed(assignment.substr(0, equals))] = lower_trimmed(assignment.substr(equals + 1));
    }
    return values;
}

}  // namespace periapsis
