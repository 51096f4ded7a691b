#include "analysis/interpreter/classes.h"

#include <algorithm>
#include <array>

#include "analysis/interpreter/calls.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/scopes.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"

namespace tensorls {
namespace {

using Classes = std::vector<const Object*>;

constexpr std::size_t kMaxAncestors = 100;  // A base with more is taken as unknown.

// C3 linearisation. Where Python would refuse the bases, any order will do.
Classes linearise(const Classes& bases) {
  std::vector<std::span<const Object* const>> lists;
  for (const Object* base : bases) lists.push_back(base->class_info->mro);
  lists.emplace_back(bases);
  Classes order;
  while (std::erase_if(lists, [](const auto& list) { return list.empty(); }), !lists.empty()) {
    const auto is_free = [&](const auto& candidate) {
      return std::ranges::none_of(lists, [&](const auto& list) {
        return std::find(list.begin() + 1, list.end(), candidate.front()) != list.end();
      });
    };
    const auto free = std::ranges::find_if(lists, is_free);
    const Object* next = (free != lists.end() ? *free : lists.front()).front();
    if (std::ranges::find(order, next) == order.end()) order.push_back(next);
    for (auto& list : lists) list = list.subspan(list.front() == next ? 1 : 0);
  }
  return order;
}

std::optional<Layout> layout_named(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, Layout>, 12> kLayouts = {{
      {"list", Layout::List},
      {"set", Layout::Set},
      {"dict", Layout::Dict},
      {"boxed", Layout::Boxed},
      {"tensor", Layout::Tensor},
      {"tuple", Layout::Tuple},
      {"shape", Layout::Shape},
      {"property", Layout::Property},
      {"classmethod", Layout::ClassMethod},
      {"staticmethod", Layout::StaticMethod},
      {"super", Layout::Super},
      {"class", Layout::Class},
  }};
  const auto found = std::ranges::find(kLayouts, name, [](const auto& entry) { return entry.first; });
  return found != kLayouts.end() ? std::optional(found->second) : std::nullopt;
}

void inherit(Run& run, const Object* type, ClassInfo& info) {
  const Heap& heap = run.world.heap;
  for (const Object* base : info.bases) {
    const ClassInfo& from = *base->class_info;
    if (info.instance_layout == Layout::Instance) info.instance_layout = from.instance_layout;
    info.has_unknown_base = info.has_unknown_base || from.has_unknown_base;
    info.partly_catalogued = info.partly_catalogued || from.partly_catalogued;
    info.has_getattribute = info.has_getattribute || from.has_getattribute;
    info.has_setattr = info.has_setattr || from.has_setattr;
  }
  if (info.bases.empty()) return;
  info.has_getattribute = info.has_getattribute || heap.get(type, "__getattribute__"_name).present();
  info.has_setattr = info.has_setattr || heap.get(type, "__setattr__"_name).present();
  if (!info.module->in_catalog()) return;
  info.instance_layout =
      layout_named(heap.get(type, "__layout__"_name).text()).value_or(info.instance_layout);
  const auto vouches = [&](const Object* base) {
    return heap.get(base, "__complete_subclasses__"_name).is_true();
  };
  const Value complete = heap.get(type, "__complete__"_name);
  info.partly_catalogued =
      info.partly_catalogued ||
      !(complete.present() ? complete.is_true() : std::ranges::any_of(info.mro, vouches));
}

// The member after `type` in the order of its own MRO.
Value inherited_member(Run& run, const Object* type, Name name) {
  for (const Object* base : type->class_info->mro.subspan(1)) {
    if (const Value member = run.world.heap.get(base, name); member.present()) return member;
  }
  return {};
}

Value undecorated(Run& run, const Value& member) {
  const bool wraps = has_layout(member, Layout::ClassMethod) || has_layout(member, Layout::StaticMethod);
  return wraps ? run.world.heap.get(member.object, "__func__"_name) : member;
}

Value resolved_bases(Run& run, Values written) {
  std::vector<Value> bases;
  for (const Value& base : written) {
    const Value entries = has_layout(base, Layout::Instance)
                              ? call_special(run, base, "__mro_entries__"_name, {tuple(run.world, written)})
                              : Value{};
    if (entries.is(Kind::Tuple)) {
      bases.insert(bases.end(), entries.items().begin(), entries.items().end());
    } else {
      bases.push_back(base);
    }
  }
  return tuple(run.world, bases);
}

const Object* metaclass_of(const Value& written, Values bases) {
  const Object* metaclass = has_layout(written, Layout::Class) ? written.object : nullptr;
  for (const Value& base : bases) {
    const Object* candidate = has_layout(base, Layout::Class) ? base.object->type : nullptr;
    if (candidate != nullptr && (metaclass == nullptr || derives_from(candidate, metaclass)))
      metaclass = candidate;
  }
  return metaclass;
}

Value call_metaclass(Run& run, const Object* metaclass, Name name, const Value& bases,
                     std::span<const Slot> members, std::span<const Slot> keywords) {
  const auto is_types_own = [&](Name hook) {
    const Value member = class_member(run, metaclass, hook);
    return member.is(Kind::Native) || !member.present();
  };
  if (metaclass == nullptr || (is_types_own("__new__"_name) && is_types_own("__init__"_name))) {
    return create_class(run, metaclass, name, bases.items(), members, {{}, keywords});
  }
  std::vector<DictEntry> entries;
  for (const Slot& member : members) entries.push_back({Value::string(member.name), member.value});
  const std::array arguments{Value::string(name), bases,
                             container(run.world, Layout::Dict, dict_items(run.world, entries))};
  const Value made = instantiate(run, metaclass, {arguments, keywords});
  // A metaclass that cannot be followed is taken to change nothing that is already there.
  if (!run.alive || !made.is(Kind::Unknown)) return made;
  std::vector<Value> open_bases(bases.items().begin(), bases.items().end());
  open_bases.push_back(made);
  return create_class(run, nullptr, name, open_bases, members, {});
}

}  // namespace

Value create_class(Run& run, const Object* metaclass, Name name, Values bases, std::span<const Slot> members,
                   const Arguments& keywords) {
  World& world = run.world;
  Object* type = world.heap.allocate(Layout::Class, metaclass, static_cast<std::uint32_t>(members.size()));
  auto* info = world.arena.make<ClassInfo>(name, run.frame->module);
  type->class_info = info;
  const ClassStatement* statement = run.class_statement;
  if (statement != nullptr && statement->place.node->name == name) {
    *info = {name, statement->globals->module, statement->place, statement->globals,
             statement->scope->scope_parent};
    world.heap.set(statement->scope, "__class__"_name, Value::of(type));
  }
  Classes known;
  for (const Value& base : bases) {
    if (has_layout(base, Layout::Class) && base.object->class_info->mro.size() <= kMaxAncestors)
      known.push_back(base.object);
  }
  info->has_unknown_base = known.size() < bases.size();
  if (known.empty() && (name != "object"_name || !info->module->in_catalog()))
    known.push_back(builtin(run, "object"_name).object);
  Classes order = linearise(known);
  order.insert(order.begin(), type);
  info->bases = world.arena.copy(std::span<const Object* const>(known));
  info->mro = world.arena.copy(std::span<const Object* const>(order));
  for (const Slot& member : members) {
    if (!member.value.is(Kind::Redirect)) world.heap.set(type, member.name, member.value);
  }
  inherit(run, type, *info);

  const Value made = Value::of(type);
  for (const Slot& member : members) {
    if (member.value.is(Kind::Object) && member.value.object->type != nullptr &&
        member.value.object->layout != Layout::Class) {
      call_special(run, member.value, "__set_name__"_name, {made, Value::string(member.name)});
    }
  }
  const Value hook = undecorated(run, inherited_member(run, type, "__init_subclass__"_name));
  if (hook.present() && !hook.is(Kind::Native)) {
    // Losing the whole class would cost far more than losing what the hook does to it.
    catching(
        run, "Exception"_name, [&] { return call_with_self(run, hook, made, keywords); },
        [] { return Value{}; });
  }
  return made;
}

Value make_class(Run& run, const Node& definition) {
  return with_arguments(run, definition[2].children(), [&](const Arguments& written) {
    Heap& heap = run.world.heap;
    const Value bases = resolved_bases(run, written.positional);
    const Object* scope = new_scope(run, capture_scope(run));
    const ClassStatement statement{{run.frame->body, &definition}, run.frame->globals, scope};
    {
      ActiveFrame frame(run, statement.globals, scope, statement.place.body);
      frame.in_class_body = true;
      execute(run, definition[3]);
    }
    if (!run.alive) return Value{};
    std::vector<Slot> keywords(written.keywords.begin(), written.keywords.end());
    std::erase_if(keywords, [](const Slot& keyword) { return keyword.name == "metaclass"_name; });
    const Object* metaclass = metaclass_of(written.keyword("metaclass"_name), bases.items());
    if (metaclass != nullptr && metaclass->class_info->name == "type"_name) metaclass = nullptr;
    const Scoped current(run.class_statement, &statement);
    const Value made = call_metaclass(run, metaclass, definition.name, bases, heap.slots(scope), keywords);
    if (run.frame->observed && has_layout(made, Layout::Class)) run.observer->defined(made.object);
    return made;
  });
}

Value new_instance(Run& run, const Object* type) {
  World& world = run.world;
  const ClassInfo& info = *type->class_info;
  const Layout layout = info.instance_layout;
  if (layout == Layout::Tuple || layout == Layout::Shape) {
    Value empty = tuple(world, {});
    empty.set_tuple_class(type);
    return empty;
  }
  if (layout == Layout::Class || layout == Layout::Tensor) return unknown(world);
  const bool is_container = layout == Layout::List || layout == Layout::Dict || layout == Layout::Set;
  const bool is_plain = is_container && info.module->in_catalog() &&
                        (info.name == "list"_name || info.name == "dict"_name || info.name == "set"_name);
  const Object* object = world.heap.allocate(layout, is_plain ? nullptr : type);
  if (is_container) world.heap.set_content(object, tuple(world, {}));
  return Value::of(object);
}

Value instantiate(Run& run, const Object* type, const Arguments& arguments) {
  const Value constructor = undecorated(run, class_member(run, type, "__new__"_name));
  const bool is_default = constructor.is(Kind::Native) && constructor.native->name == "object_new";
  const Value made =
      is_default ? new_instance(run, type) : call_with_self(run, constructor, Value::of(type), arguments);
  const bool asks_for_class = type->class_info->instance_layout == Layout::Class && arguments.size() == 1;
  if (asks_for_class || (!made.is(Kind::Object) && !made.is(Kind::Tuple))) return made;
  const Object* made_type = class_of(run, made);
  if (!run.alive || made_type == nullptr || !derives_from(made_type, type)) return made;
  const Value initialiser = class_member(run, made_type, "__init__"_name);
  if (initialiser.is(Kind::Native) && made_type->class_info->has_unknown_base) {
    call_unknown(run, {}, arguments);
  } else if (initialiser.present()) {
    call_member(run, initialiser, made, arguments);
  }
  return made;
}

}  // namespace tensorls
