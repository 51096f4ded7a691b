#pragma once

#include <cstdint>

#include "analysis/values/world.h"

// What one pass of a summarised loop adds to a list stands for what every pass adds. The sizes that the pass
// made differ from item to item, so two uses of the item must not take them to be equal.
namespace tensorls {

bool is_callable_instance(const Heap& heap, const Value& value);

// Flags the sizes made since `since`, and the layers made since the mark that hold any. False if such a size
// may lie in an object that is neither a layer nor a tensor or container, where nothing would renew it.
bool flag_varying(World& world, const Value& item, std::uint32_t since, Heap::Mark mark);

// A new symbol for a flagged size, and any other as it is.
Value renewed_size(World& world, const Value& size);
// With new symbols for its flagged sizes. Layers, and objects older than the mark, are left as they are.
Value renewed_item(World& world, const Value& item, Heap::Mark mark);
// A copy of a flagged layer with new symbols in its own sizes and tensors, or the layer itself if it has
// none.
const Object* renewed_layer(World& world, const Object* layer);

}  // namespace tensorls
