#include "runtime/plan_json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/previews/plan.h"

namespace tensorls::runtime {
namespace {

using Json = nlohmann::json;

Json route_json(const Route& route, std::size_t script) {
  Json inputs = Json::array();
  for (const InventedInput& input : route.inputs)
    inputs.push_back(Json::array({input.name, input.expression}));
  return {{"invented", route.caller == Route::Caller::Invented},
          {"path", route.path},
          {"script", script},
          {"is_main", route.is_main},
          {"inputs", inputs},
          {"call", route.call},
          {"framework", route.framework},
          {"sizes", route.sizes}};
}

}  // namespace

Json plan_json(const Plan& plan) {
  const SourceText source(plan.source);
  // As Python's `ast` counts them.
  const auto place = [&](std::uint32_t offset) {
    const Position position = source.position(offset, ColumnUnit::Utf8);
    return Json::array({position.line + 1, position.column});
  };
  Json names = Json::array();
  for (const ShownName& name : plan.names)
    names.push_back(Json::array({name.text, place(name.range.begin)[0]}));
  std::vector<std::string> scripts;
  Json routes = Json::array();
  for (const Route& route : plan.routes) {
    const auto script = static_cast<std::size_t>(std::ranges::find(scripts, route.source) - scripts.begin());
    if (script == scripts.size()) scripts.push_back(route.source);
    routes.push_back(route_json(route, script));
  }
  return {{"path", plan.path},
          {"source", plan.source},
          {"module", plan.module_name},
          {"import_root", plan.import_root},
          {"begin", place(plan.selection.begin)},
          {"end", place(plan.selection.end)},
          {"is_expression", plan.is_expression},
          {"names", names},
          {"frameworks", plan.frameworks},
          {"requested", plan.requested},
          {"scripts", scripts},
          {"routes", routes}};
}

}  // namespace tensorls::runtime
