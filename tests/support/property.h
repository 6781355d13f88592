// A RapidCheck property as a doctest assertion, on a fixed seed so that a failure repeats.
#pragma once

#include <doctest/doctest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <sstream>

namespace periapsis {

template <typename Property>
void check_property(const Property& property, int cases = 100) {
    rc::detail::TestParams parameters;
    parameters.seed = 1;
    parameters.maxSuccess = cases;
    rc::detail::TestListenerAdapter silence;
    const rc::detail::TestResult result =
        rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters, silence);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    CHECK_MESSAGE(result.is<rc::detail::SuccessResult>(), report.str());
}

}  // namespace periapsis
