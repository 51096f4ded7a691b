#include "analysis/entries/definitions.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "analysis/interpreter/calls.h"
#include "analysis/interpreter/reading.h"

namespace tensorls {
namespace {

using Mentions = std::vector<Name>;

void collect_mentions(const Node& node, NodeKind kind, Mentions& names) {
  for_each_node(node, [&](const Node& each) {
    if (each.is(kind)) names.push_back(each.name);
  });
}

void collect_mentions(const Session& session, const Object* function, NodeKind kind, Mentions& names) {
  collect_mentions(definition_of(function)[2], kind, names);
  const FunctionInfo current = current_function(session, *function->function_info);
  const Body& body = body_of(current);
  if (&body == current.place.body) return collect_mentions(block_of(current), kind, names);
  for (const Node& node : body.unit->nodes) {
    if (node.is(kind)) names.push_back(node.name);
  }
}

// Each item after those that mention its name, and otherwise in the given order.
template <typename Item, typename NameOf, typename MentionsOf>
std::vector<Item> users_first(std::vector<Item> items, NameOf name_of, MentionsOf mentions_of) {
  std::unordered_map<Name, std::vector<std::size_t>> users;
  for (const Item& item : items) users[name_of(item)];
  for (std::size_t index = 0; index < items.size(); ++index) {
    for (const Name name : mentions_of(items[index])) {
      if (const auto found = users.find(name); found != users.end()) found->second.push_back(index);
    }
  }
  std::vector<Item> ordered;
  std::vector<bool> seen(items.size());
  const auto place = [&](const auto& self, std::size_t index) -> void {
    if (seen[index]) return;
    seen[index] = true;
    for (const std::size_t user : users[name_of(items[index])]) self(self, user);
    ordered.push_back(items[index]);
  };
  for (std::size_t index = 0; index < items.size(); ++index) place(place, index);
  return ordered;
}

bool is_decorated_with(const Node& definition, Name decorator) {
  return std::ranges::find(definition[1].children(), decorator, &Node::name) !=
         definition[1].children().end();
}

}  // namespace

const Node& definition_of(const Object* function) { return *function->function_info->place.node; }

const Node& block_of(const Object* function) { return block_of(*function->function_info); }

const Node& current_block(const Session& session, const Object* function) {
  return block_of(current_function(session, *function->function_info));
}

void for_each_node(const Node& node, FunctionRef<void(const Node&)> visit) {
  visit(node);
  for (const Node& child : node.children()) for_each_node(child, visit);
}

Receiver receiver_of(const Object* function, const Object* type) {
  const Node& definition = definition_of(function);
  if (type == nullptr || is_decorated_with(definition, "staticmethod"_name)) return Receiver::None;
  const bool takes_class = is_decorated_with(definition, "classmethod"_name) ||
                           definition.name == "__new__"_name || definition.name == "__init_subclass__"_name ||
                           definition.name == "__class_getitem__"_name;
  return takes_class ? Receiver::Class : Receiver::Instance;
}

Name name_of(const Definition& definition) {
  return definition.type != nullptr ? definition.type->class_info->name
                                    : definition_of(definition.functions.front()).name;
}

bool needs_arguments(const Object* function) {
  return std::ranges::any_of(function->function_info->parameters(), [](const Node& each) {
    return !each[1].present() && each.parameter_kind() != ParameterKind::Variadic &&
           each.parameter_kind() != ParameterKind::Keywords;
  });
}

const Object* call_method_of(const Entry& top_level, const std::vector<Definition>& definitions,
                             const Object* type) {
  for (const Object* owner : type->class_info->mro) {
    if (owner->class_info->module->in_catalog()) break;
    const auto definition = std::ranges::find(definitions, owner, &Definition::type);
    for (const Name name : {"forward"_name, "call"_name, "__call__"_name}) {
      if (definition != definitions.end()) {
        const auto method = std::ranges::find(definition->functions, name,
                                              [](const Object* each) { return definition_of(each).name; });
        if (method != definition->functions.end() && receiver_of(*method, owner) == Receiver::Instance)
          return *method;
      } else if (const Value member = top_level.run.world.heap.get(owner, name);
                 has_layout(member, Layout::Function)) {
        return member.object;
      }
    }
  }
  return nullptr;
}

std::vector<Definition> ordered_definitions(const Entry& top_level) {
  const Session& session = top_level.run.session;
  std::vector<Definition> definitions;
  std::unordered_map<const Object*, std::size_t> index_of_class;
  std::unordered_set<const Node*> seen;
  for (const Object* object : top_level.collector.definitions()) {
    if (object->layout != Layout::Function) continue;
    const FunctionInfo& info = *object->function_info;
    const Node& node = definition_of(object);
    if (!node.is(NodeKind::FunctionDef) || is_decorated_with(node, "overload"_name) ||
        !seen.insert(&node).second)
      continue;
    const bool is_method = info.class_scope != nullptr && info.closure == info.class_scope->scope_parent;
    const Value type = is_method ? top_level.run.world.heap.get(info.class_scope, "__class__"_name) : Value{};
    if (!has_layout(type, Layout::Class)) {
      definitions.push_back({nullptr, {object}});
      continue;
    }
    const auto [entry, is_new] = index_of_class.try_emplace(type.object, definitions.size());
    if (is_new) definitions.push_back({type.object, {}});
    definitions[entry->second].functions.push_back(object);
  }
  for (Definition& definition : definitions) {
    if (definition.functions.size() == 1) continue;
    definition.functions = users_first(
        definition.functions, [](const Object* method) { return definition_of(method).name; },
        [&](const Object* method) {
          Mentions names;
          collect_mentions(session, method, NodeKind::Attribute, names);
          // A layer's entry point is mentioned by those who call other layers.
          std::erase(names, "forward"_name);
          return names;
        });
  }
  return users_first(std::move(definitions), name_of, [&](const Definition& each) {
    Mentions names;
    for (const Object* function : each.functions)
      collect_mentions(session, function, NodeKind::Identifier, names);
    if (each.type != nullptr && each.type->class_info->place)
      collect_mentions((*each.type->class_info->place.node)[2], NodeKind::Identifier, names);
    return names;
  });
}

}  // namespace tensorls
