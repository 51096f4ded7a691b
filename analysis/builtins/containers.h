#pragma once

#include "analysis/builtins/support.h"

// Lists, sets and dicts. `list`, `set` and `dict` are objects of that layout.
namespace tensorls::builtins {

void list_store(Run& run, const Value& list, const Value& index, const Value& value);  // Absent deletes.
void list_extend(Run& run, const Value& list, const Value& iterable);

// What iterating gives, except that a set's items come in the order in which they were added.
Value items_in_any_order(Run& run, const Value& iterable);
Value set_items_in_order(World& world, const Value& set);
Value set_contains(Run& run, const Value& items, const Value& item);
Value set_operation(Run& run, Operator op, const Value& left_items, const Value& right_items);

enum class DictPart : std::uint8_t { Keys, Contents, Pairs };
Value dict_part(World& world, const Value& dict, DictPart part);       // A Tuple.
Value dict_lookup(World& world, const Value& dict, const Value& key);  // As dict_find() gives it.
Value dict_get_item(Run& run, const Value& dict, const Value& key);
void dict_set_item(Run& run, const Value& dict, const Value& key, const Value& value);  // Absent deletes.
void dict_update(Run& run, const Value& dict, const Value& source);

}  // namespace tensorls::builtins
