#include "analysis/rules/devices.h"

#include <array>

#include "analysis/rules/dtypes.h"
#include "analysis/rules/tables.h"
#include "analysis/values/join.h"

namespace tensorls::rules {
namespace {

bool is_cpu(const Value& device) { return device.is(Kind::Str) && device.text().starts_with("cpu"); }

// A device with no index is the current one, which may be any of its type. Meta tensors mix in many places.
bool clash(const Value& left, const Value& right) {
  if (!left.is(Kind::Str) || !right.is(Kind::Str) || left.name() == right.name()) return false;
  const std::string_view first = left.text();
  const std::string_view second = right.text();
  if (first == "meta" || second == "meta") return false;
  const std::string_view first_type = first.substr(0, first.find(':'));
  const std::string_view second_type = second.substr(0, second.find(':'));
  return first_type != second_type || (first != first_type && second != second_type && first_type != "cpu");
}

// The device as it is on a machine with an accelerator.
Value accelerated(const Framework& framework, const Value& device) {
  World& world = framework.context().world;
  const Value present = framework.setting("accelerator"_name);
  if (!device.is(Kind::Choice) || !present.is(Kind::Test)) return device;
  const Assumption* const before = world.assumptions;
  assume(world, present);
  const Value result = resolve(world, device);
  world.assumptions = before;
  return result;
}

void require_same(const Framework& framework, const Operand& left, const Value& left_device,
                  const Operand& right, const Value& right_device) {
  const Value first = accelerated(framework, left_device).weakened(left.provenance);
  const Value second = accelerated(framework, right_device).weakened(right.provenance);
  if (!clash(first, second)) return;
  if ((is_cpu(first) && left.shape.least_rank() == 0) || (is_cpu(second) && right.shape.least_rank() == 0))
    return;
  const bool always = left_device.is(Kind::Str) && right_device.is(Kind::Str);
  framework.context().fail("device-mismatch", {first, second}, always ? "" : "when CUDA is available, ",
                           "the tensor ", left.shape, " is on ", first, " but the tensor ", right.shape,
                           " is on ", second, "; move one with .to()");
}

// Higher for the operand that better tells where the result is.
int authority(const Operand& operand, const Value& device) {
  const bool may_be_scalar = operand.shape.least_rank() == 0;
  if (is_cpu(device)) return may_be_scalar ? 0 : 2;
  if (device.is(Kind::Str)) return 4;
  return device.is(Kind::Choice) ? 3 : 1;
}

Value device_rule(const Context& context, const Arguments& arguments) {
  return device_of(context.world, arguments[0]);
}

Value same_device(const Context& context, const Arguments& arguments) {
  std::vector<Operand> operands;
  for (const Value& value : arguments.positional.subspan(1)) {
    if (given(value) && !is_python_number(value)) operands.push_back(read_tensor(context.world, value));
  }
  return common_device(Framework(context, arguments[0]), operands);
}

constexpr std::array kRules{
    Native{"device", rule<device_rule>, 1, Native::kTakesChoices},
    Native{"same_device", rule<same_device>, 2},
};

}  // namespace

Value device_of(World& world, const Value& value) {
  return field_named_by(world, value, TensorField::Device, "__device__"_name);
}

Value common_device(const Framework& framework, Operands operands) {
  World& world = framework.context().world;
  const Operand* leader = nullptr;
  Value common;
  for (const Operand& operand : operands) {
    const Value device = resolve(world, operand[TensorField::Device]);
    if (device.is(Kind::None)) continue;
    if (leader != nullptr && !identical(common, device))
      require_same(framework, *leader, common, operand, device);
    if (leader == nullptr || authority(operand, device) > authority(*leader, common)) {
      leader = &operand;
      common = device.weakened(operand.provenance);
    }
  }
  if (common.is(Kind::Str) || common.is(Kind::Choice)) return common;
  const Value fallback = framework.setting("default_device"_name);
  return common.present() && !fallback.is(Kind::None) ? common : fallback;
}

NativeTable device_rules() { return kRules; }

}  // namespace tensorls::rules
