#pragma once

#include "analysis/interpreter/native.h"

// The natives of each file.
namespace tensorls::rules {

NativeTable annotation_rules();
NativeTable argument_rules();
NativeTable axis_rules();
NativeTable broadcast_rules();
NativeTable device_rules();
NativeTable dtype_rules();
NativeTable einops_rules();
NativeTable elementwise_rules();
NativeTable field_rules();
NativeTable framework_rules();
NativeTable index_rules();
NativeTable joining_rules();
NativeTable nested_rules();
NativeTable product_rules();
NativeTable reshape_rules();
NativeTable signature_rules();
NativeTable split_rules();
NativeTable window_rules();

}  // namespace tensorls::rules
