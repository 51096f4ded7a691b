#pragma once

#include "analysis/interpreter/native.h"

namespace tensorls {

const Native* find_native(Name name);

NativeTable protocol_natives();
NativeTable shortcut_natives();   // What `object`, `type`, `getattr` and their like are made of.
NativeTable knowledge_natives();  // Faults, unknown values, and what is known of a value.
NativeTable environment_natives();

}  // namespace tensorls
