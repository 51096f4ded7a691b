#include "analysis/entries/invented_search.h"

#include <algorithm>

#include "analysis/entries/succession.h"

namespace tensorls {
namespace {

const Object* class_of_instance(const Value& value) {
  return has_layout(value, Layout::Instance) ? value.object->type : nullptr;
}

}  // namespace

void InventedSearch::keep(std::unique_ptr<Trial> trial) {
  best = std::move(trial);
  is_abandoned = best->entry.run.abandoned;
  gives_object = best->result.is(Kind::Object);
  result_type = class_of_instance(best->result);
  for (const Visit& visit : best->visits) {
    const Object* receiver_type =
        visit.arguments.empty() ? nullptr : class_of_instance(visit.arguments.front());
    seen.push_back({visit.function->function_info->place, visit.has_ranked_tensor, receiver_type});
    std::ranges::transform(visit.arguments, std::back_inserter(seen.back().arguments), &Value::kind);
  }
}

bool InventedSearch::carry_over(Succession& succession) {
  best.reset();
  const Object* old_result_type = std::exchange(result_type, succession.object_after(result_type));
  for (SeenCall& each : seen) each.receiver_type = succession.object_after(each.receiver_type);
  return (old_result_type == nullptr || result_type != nullptr) &&
         std::ranges::all_of(seen, [&](SeenCall& each) { return succession.move(each.definition); });
}

}  // namespace tensorls
