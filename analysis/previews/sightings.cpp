#include "analysis/previews/sightings.h"

#include <algorithm>
#include <ranges>

namespace tensorls::previews {
namespace {

Sort common_sort(Sort left, Sort right) {
  if (left == right) return left;
  const auto is_tensor = [](Sort sort) { return sort == Sort::Number || sort == Sort::Tensor; };
  return is_tensor(left) && is_tensor(right) ? Sort::Tensor : Sort::Unknown;
}

Sort sort_of_object(World& world, const Value& value) {
  if (const TensorType* tensor = tensor_of(world, value))
    return tensor->shape().items().empty() ? Sort::Number : Sort::Tensor;
  const Layout layout = value.object->layout;
  const bool is_container = layout == Layout::List || layout == Layout::Set || layout == Layout::Dict;
  return is_container ? Sort::Container : Sort::Object;
}

Sort sort_of_value(World& world, const Value& value) {
  const auto is_immutable = [&](const Value& item) { return sort_of_value(world, item) == Sort::Immutable; };
  switch (value.kind()) {
    case Kind::Absent:
    case Kind::Unknown:
    case Kind::Gap:
      return Sort::Unknown;
    case Kind::Choice:
      return common_sort(sort_of_value(world, value.choice->when_true),
                         sort_of_value(world, value.choice->when_false));
    case Kind::Object:
      return sort_of_object(world, value);
    case Kind::Method:
      return Sort::Object;
    case Kind::Tuple:
      return std::ranges::all_of(value.items(), is_immutable) ? Sort::Immutable : Sort::Container;
    // None often stands in for what code that was not followed puts there.
    case Kind::None:
      return Sort::Unknown;
    default:
      return Sort::Immutable;
  }
}

}  // namespace

Sightings::Sightings(std::string path, ByteRange selection, Observer* next)
    : path_(std::move(path)), selection_(selection), next_(next) {
  wants_expressions = true;
}

bool Sightings::watches(const Module& module) const { return module.is_main || module.path == path_; }

void Sightings::value(Run& run, const Place& place, const Value& value, Use use) {
  if (next_ != nullptr) {
    if (use != Use::Read) next_->value(run, place, value, use);
  } else {
    const Sort sort = sort_of_value(run.world, value);
    const auto known = sorts_.try_emplace(place.node, sort).first;
    known->second = common_sort(known->second, sort);
  }
  if (!has_arrived && selection_.contains(place.body->range(*place.node).begin) &&
      place.body->tree->path() == path_)
    arrive(run);
}

void Sightings::arrive(const Run& run) {
  // An arm that the command line's defaults rule out is only looked at.
  if (next_ == nullptr && run.muted > 0) return;
  has_arrived = true;
  is_arrival_certain = run.open_branches == 0;
  assumptions = run.world.assumptions;
  for (const Frame* frame = run.frame->caller; frame != nullptr; frame = frame->caller) {
    if (frame->node != nullptr && frame->body != nullptr) callers.push_back(frame->place());
  }
  for (const Frame* frame = run.frame; frame != nullptr; frame = frame->caller)
    is_arrival_certain = is_arrival_certain && frame->generator == nullptr;
}

void Sightings::defined(const Object* function_or_class) {
  defined_.push_back(function_or_class);
  if (next_ != nullptr) next_->defined(function_or_class);
}

void Sightings::failed() {
  if (next_ != nullptr) next_->failed();
}

Sort Sightings::sort_of(const Node& expression) const {
  const auto found = sorts_.find(&expression);
  return found != sorts_.end() ? found->second : Sort::Unknown;
}

bool Sightings::is_defined_at(const Object* function, ByteRange definition) const {
  if (function->layout != Layout::Function) return false;
  const Place& place = function->function_info->place;
  const ByteRange range = place.body->range(*place.node);
  return place.node->is(NodeKind::FunctionDef) && range.end == definition.end &&
         range.begin >= definition.begin && place.body->tree->path() == path_;
}

bool Sightings::has_entered(ByteRange function) const {
  return std::ranges::any_of(entered_, [&](const Object* each) { return is_defined_at(each, function); });
}

const Object* Sightings::function_at(ByteRange definition) const {
  for (const Object* each : std::views::reverse(defined_)) {
    if (is_defined_at(each, definition)) return each;
  }
  return nullptr;
}

}  // namespace tensorls::previews
