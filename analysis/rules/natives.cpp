#include "analysis/rules/natives.h"

#include "analysis/rules/tables.h"

namespace tensorls {

std::vector<NativeTable> rule_natives() {
  using namespace rules;
  return {annotation_rules(), argument_rules(), axis_rules(),        broadcast_rules(), device_rules(),
          dtype_rules(),      einops_rules(),   elementwise_rules(), field_rules(),     framework_rules(),
          index_rules(),      joining_rules(),  nested_rules(),      product_rules(),   reshape_rules(),
          signature_rules(),  split_rules(),    window_rules()};
}

}  // namespace tensorls
