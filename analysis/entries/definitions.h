#pragma once

#include <vector>

#include "analysis/entries/entry.h"

namespace tensorls {

// A function, or a class with its methods, that the file's top level has made.
struct Definition {
  const Object* type = nullptr;          // Null for a plain function.
  std::vector<const Object*> functions;  // Undecorated. Those that others call come after their callers.
};

enum class Receiver : std::uint8_t { None, Instance, Class };

// Outermost first, so that inner layers are reached with the arguments that their users pass.
std::vector<Definition> ordered_definitions(const Entry& top_level);
Name name_of(const Definition& definition);
bool needs_arguments(const Object* function);
// What runs when an instance is called: undecorated if this file defines it, and null if the catalog does.
const Object* call_method_of(const Entry& top_level, const std::vector<Definition>& definitions,
                             const Object* type);
Receiver receiver_of(const Object* function, const Object* type);
const Node& definition_of(const Object* function);
const Node& block_of(const Object* function);  // In the version of the file that defined it.
const Node& current_block(const Session& session, const Object* function);
// The node and all below it, apart from the bodies that are stored on their own.
void for_each_node(const Node& node, FunctionRef<void(const Node&)> visit);

}  // namespace tensorls
