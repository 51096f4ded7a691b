#include "analysis/queries/seen_arguments.h"

#include <algorithm>
#include <array>

#include "analysis/interpreter/run.h"
#include "analysis/values/join.h"

namespace tensorls::queries {
namespace {

constexpr std::array kArrayClasses{ArrayClass{"torch", "Tensor"}, ArrayClass{"jax", "Array"},
                                   ArrayClass{"numpy", "ndarray"}, ArrayClass{"tensorflow", "Tensor"},
                                   ArrayClass{"paddle", "Tensor"}};

struct Calls {
  SeenArguments seen;
  std::vector<bool> is_mixed;  // For each parameter.
};

// False if no annotation covers both this value and the earlier ones.
bool add_value(World& world, const Value& value, SeenArgument& seen, std::vector<std::uint64_t>& sizes) {
  if (value.is(Kind::None)) return seen.may_be_none = true;
  const ArrayClass* array = array_class_of(value);
  if (array == nullptr || (seen.array != nullptr && seen.array != array)) return false;
  const Value shape = tensor_of(world, value)->shape();
  const std::optional<std::size_t> rank =
      shape.sequence->exact() ? std::optional(shape.items().size()) : std::nullopt;
  const bool is_first = std::exchange(seen.array, array) == nullptr;
  const std::string_view family = family_of(world, value);
  seen.family = is_first || seen.family == family ? family : "Shaped";
  seen.rank = is_first || seen.rank == rank ? rank : std::nullopt;
  seen.has_axis = seen.has_axis && shape.items().size() > (rank ? 0 : 1);
  for (const Value& size : shape.items()) sizes.push_back(identity_hash(resolve(world, size)));
  return true;
}

void add_call(Run& run, Calls& calls) {
  World& world = run.world;
  const std::span<const Node> parameters = run.frame->function->function_info->parameters();
  calls.seen.parameters.resize(parameters.size());
  calls.is_mixed.resize(parameters.size());
  calls.seen.are_invented = world.inputs_invented;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    SeenArgument& seen = calls.seen.parameters[index];
    const ShortList<Value> alternatives =
        alternatives_of(resolve(world, world.heap.get(run.frame->scope, parameters[index].name)));
    std::vector<std::uint64_t> sizes;
    for (const Value& value : alternatives) {
      if (!add_value(world, value, seen, sizes)) calls.is_mixed[index] = true;
    }
    if (!world.inputs_invented) seen.sizes.push_back(std::move(sizes));
  }
}

}  // namespace

const ArrayClass* array_class_of(const Value& value) {
  if (!has_layout(value, Layout::Tensor)) return nullptr;
  for (const Object* type : value.object->type->class_info->mro) {
    const std::string_view module = type->class_info->module->name.text();
    for (const ArrayClass& array : kArrayClasses) {
      if (type->class_info->name.text() == array.name && module.substr(0, module.find('.')) == array.package)
        return &array;
    }
  }
  return nullptr;
}

std::string_view family_of(World& world, const Value& tensor) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kFamilies{
      {{"float16", "Float"},
       {"float32", "Float"},
       {"float64", "Float"},
       {"bfloat16", "Float"},
       {"int", "Int"},
       {"uint", "UInt"},
       {"bool", "Bool"},
       {"complex", "Complex"}}};
  const ShortList<Value> dtypes =
      alternatives_of(resolve(world, (*tensor_of(world, tensor))[TensorField::DType]));
  std::string_view common;
  for (const Value& dtype : dtypes) {
    const auto family = std::ranges::find_if(kFamilies, [&](const auto& each) {
      return dtype.is(Kind::Str) && dtype.text().starts_with(each.first);
    });
    if (family == kFamilies.end() || (!common.empty() && common != family->second)) return "Shaped";
    common = family->second;
  }
  return common.empty() ? "Shaped" : common;
}

std::optional<SeenArguments> seen_arguments(Inquiry& inquiry, const Cursor& function) {
  if (function.node()[2].child_count == 0) return std::nullopt;
  std::optional<Calls> calls =
      inquiry.gather<Calls>(function[2][0], [](Run& run, const Value& /*first*/, Calls& all) {
        add_call(run, all);
        return std::ranges::any_of(all.seen.parameters,
                                   [](const SeenArgument& each) { return each.rank.has_value(); });
      });
  if (!calls) return std::nullopt;
  for (std::size_t index = 0; index < calls->is_mixed.size(); ++index) {
    if (calls->is_mixed[index]) calls->seen.parameters[index] = {};
  }
  return calls->seen;
}

}  // namespace tensorls::queries
