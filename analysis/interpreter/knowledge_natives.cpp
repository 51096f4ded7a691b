#include <algorithm>
#include <array>

#include "analysis/diagnostics/spelling.h"
#include "analysis/interpreter/faults.h"
#include "analysis/interpreter/natives.h"
#include "analysis/values/describe.h"
#include "analysis/values/join.h"
#include "analysis/values/sizes.h"

namespace tensorls {
namespace {

// The arguments are a rule's code, a message with `{}` for each value, and the values.
std::string message_of(Run& run, Values arguments) {
  std::string_view pattern = arguments[1].is(Kind::Str) ? arguments[1].text() : "this operation fails";
  std::string message;
  for (const Value& value : arguments.subspan(2)) {
    const std::size_t hole = pattern.find("{}");
    if (hole == std::string_view::npos) break;
    message += pattern.substr(0, hole);
    message += value.is(Kind::Str) ? value.name().str() : describe_briefly(run.world, value);
    pattern.remove_prefix(hole + 2);
  }
  return message += pattern;
}

Value fail_native(Run& run, const Arguments& arguments) {
  return fail(run, arguments[0].text(), message_of(run, arguments.positional),
              arguments.positional.subspan(2));
}

Value require_native(Run& run, const Arguments& arguments) {
  if (arguments[0].is_true()) return Value::none();
  const Values rest = arguments.positional.subspan(1);
  require(
      run, truth(run, arguments[0]), rest[0].text(), [&] { return message_of(run, rest); }, rest.subspan(2));
  return Value::none();
}

Value warn_native(Run& run, const Arguments& arguments) {
  warn(run, arguments[0].text(), message_of(run, arguments.positional), arguments.positional.subspan(2));
  return Value::none();
}

Value assert_that(Run& run, const Arguments& arguments) {
  assert_for_caller(run, truth(run, arguments[0]), arguments[1]);
  return Value::none();
}

Value reveal_type(Run& run, const Arguments& arguments) {
  if (run.observer != nullptr && run.frame->observed)
    run.observer->revealed(run, run.frame->place(), arguments[0]);
  return arguments[0];
}

template <Kind Opaque>
Value some(Run& run, const Arguments& /*arguments*/) {
  return any(run.world, Opaque);
}

Value some_size(Run& run, const Arguments& arguments) {
  const Value name = arguments.get(0, "name"_name);
  return fresh_size(run.world, name.is(Kind::Str) ? name.name() : Name(), NameStrength::Convention);
}

Value some_items(Run& run, const Arguments& arguments) {
  const Value count = arguments.get(1, "count"_name);
  return tuple(run.world, {gap(run.world, arguments[0], count.is(Kind::None) ? Value{} : count)});
}

bool is_constant(const Value& value) {
  if (value.is(Kind::Tuple)) return std::ranges::all_of(value.items(), is_constant);
  return value.is(Kind::Int) || value.is(Kind::Float) || value.is(Kind::Bool) || value.is(Kind::Str) ||
         value.is(Kind::None);
}

Value is_exact(Run& run, const Arguments& arguments) {
  const Value items = sequence_of(run.world, arguments[0]);
  return Value::boolean(items.present() && items.sequence->exact());
}

Value either_native(Run& run, const Arguments& arguments) {
  Value result = arguments.positional.back();
  for (std::size_t index = arguments.size() - 1; index-- > 0;)
    result = select(run.world, undecided(run.world), arguments[index], result);
  return result;
}

Value map_items(Run& run, const Arguments& arguments) {
  std::vector<Value> mapped;
  const Value items = iterate(run, arguments[1]);
  for (const Value& item : items.items()) {
    const Value result = call(run, arguments[0], {item.is(Kind::Gap) ? item.gap->element : item});
    mapped.push_back(item.is(Kind::Gap) ? gap(run.world, result, item.gap->length) : result);
  }
  return tuple(run.world, mapped);
}

Value named(Run& run, const Arguments& arguments) {
  if (arguments[1].is(Kind::Str))
    name_size(run.world, arguments[0], arguments[1].name(), NameStrength::Convention);
  return arguments[0];
}

Value nearest(Run& run, const Arguments& arguments) {
  std::vector<std::string_view> candidates;
  const Value items = iterate(run, arguments[1]);
  for (const Value& item : items.items()) {
    if (item.is(Kind::Str)) candidates.push_back(item.text());
  }
  const std::string_view found =
      arguments[0].is(Kind::Str) ? nearest_name(arguments[0].text(), candidates) : "";
  return found.empty() ? Value::none() : Value::string(Name(found));
}

Value called_by_user(Run& run, const Arguments& /*arguments*/) {
  const Frame* caller = calling_frame(run);
  return Value::boolean(caller != nullptr && caller->is_users());
}

Value may_raise_native(Run& run, const Arguments&) {
  may_raise(run);
  return Value::none();
}

// Whether an attribute of this object is being read straight from its constructor: `Model().step`.
Value receiver_is_temporary(Run& run, const Arguments& arguments) {
  const Frame* caller = calling_frame(run);
  const Object* type = class_of(run, arguments[0]);
  if (caller == nullptr || caller->node == nullptr || !caller->node->is(NodeKind::Attribute) ||
      type == nullptr)
    return Value::boolean(false);
  const Node& owner = (*caller->node)[0];
  return Value::boolean(owner.is(NodeKind::Call) && owner[0].name == type->class_info->name);
}

Value spoil_native(Run& run, const Arguments& arguments) {
  spoil(run, arguments[0]);
  return Value::none();
}

constexpr std::uint8_t kWhole = Native::kTakesChoices;

constexpr auto kNatives = std::to_array<Native>({
    {"fail", fail_native, 2, kWhole},
    {"require", require_native, 3, kWhole},
    {"warn", warn_native, 2, kWhole},
    {"assert_that", assert_that, 2, kWhole},
    {"caller_invented", [](Run& run, const Arguments&) { return Value::boolean(run.caller_invented); }},
    {"reveal_type", reveal_type, 1, kWhole},
    {"unknown", [](Run& run, const Arguments&) { return unknown(run.world, Reason::RunTimeData); }},
    {"some_bool", [](Run& run, const Arguments&) { return undecided(run.world); }},
    {"some_int", [](Run& run, const Arguments&) { return fresh_int(run.world); }},
    {"some_size", some_size},
    {"some_float", some<Kind::AnyFloat>},
    {"some_complex", some<Kind::AnyComplex>},
    {"some_str", some<Kind::AnyStr>},
    {"some_bytes", some<Kind::AnyBytes>},
    {"some_items", some_items, 1, kWhole},
    {"fact",
     [](Run& run, const Arguments& arguments) {
       return decide(run.world, undecided(run.world, identity_hash(arguments[0])));
     },
     1},
    {"is_unknown",
     [](Run&, const Arguments& arguments) { return Value::boolean(arguments[0].is(Kind::Unknown)); }, 1},
    {"is_constant",
     [](Run&, const Arguments& arguments) { return Value::boolean(is_constant(arguments[0])); }, 1},
    {"is_exact", is_exact, 1},
    {"certainly",
     [](Run& run, const Arguments& arguments) {
       const Value test = truth(run, arguments[0]);
       return Value::boolean(test.is_true()).weakened(test.provenance());
     },
     1, kWhole},
    {"possibly",
     [](Run& run, const Arguments& arguments) {
       const Value test = truth(run, arguments[0]);
       return Value::boolean(!test.is_false()).weakened(test.provenance());
     },
     1, kWhole},
    {"either", either_native, 1, kWhole},
    {"join", [](Run& run, const Arguments& arguments) { return any_item(run.world, arguments.positional); },
     1, kWhole},
    {"map_items", map_items, 2, kWhole},
    {"by_default",
     [](Run&, const Arguments& arguments) { return arguments[0].weakened(Provenance::Default); }, 1, kWhole},
    {"assumed", [](Run&, const Arguments& arguments) { return arguments[0].weakened(Provenance::Assumed); },
     1, kWhole},
    {"named", named, 2, kWhole},
    {"nearest", nearest, 2},
    {"result_is_discarded",
     [](Run& run, const Arguments&) { return Value::boolean(result_is_discarded(run)); }},
    {"called_by_user", called_by_user},
    {"inputs_invented", [](Run& run, const Arguments&) { return Value::boolean(run.world.inputs_invented); }},
    {"may_raise", may_raise_native},
    {"receiver_is_temporary", receiver_is_temporary, 1},
    {"spoil", spoil_native, 1, kWhole},
});

}  // namespace

NativeTable knowledge_natives() { return kNatives; }

}  // namespace tensorls
