#pragma once

#include <nlohmann/json_fwd.hpp>

namespace tensorls {
struct Plan;
}

namespace tensorls::runtime {

// What `execute` in worker/execute.py takes.
nlohmann::json plan_json(const Plan& plan);

}  // namespace tensorls::runtime
