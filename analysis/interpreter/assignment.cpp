#include <algorithm>

#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/faults.h"
#include "analysis/interpreter/scopes.h"
#include "analysis/values/describe.h"
#include "analysis/values/join.h"
#include "analysis/values/sizes.h"

namespace tensorls {
namespace {

bool is_shape(const Value& value) {
  return value.is(Kind::Tuple) && value.tuple_class() != nullptr &&
         value.tuple_class()->class_info->instance_layout == Layout::Shape;
}

bool holds_tensors(Run& run, const Value& items) {
  return std::ranges::any_of(items.items(), [&](const Value& item) {
    return tensor_of(run.world, item.is(Kind::Gap) ? item.gap->element : item) != nullptr;
  });
}

// A count that is wrong is reported when it is a rank, a first axis or a batch of tensors.
Value refuse_count(Run& run, const Value& source, const Value& items, std::size_t wanted, bool at_least) {
  const bool is_tensor = has_layout(source, Layout::Tensor);
  if (run.frame->in_catalog() || (!is_shape(source) && !is_tensor && !holds_tensors(run, items))) {
    return raise_builtin(run, "ValueError"_name);
  }
  World& world = run.world;
  const Value count = length_of(world, items);
  const std::string names =
      (at_least ? "at least " : "") + std::to_string(wanted) + (wanted == 1 ? " name" : " names");
  const std::string found =
      is_shape(source)
          ? "the shape " + describe_shape(world, source) + " has " + describe_size(world, count) + " axes"
      : is_tensor ? describe_briefly(world, source) + " has " + describe_size(world, count) + " rows"
                  : "there are " + describe_size(world, count) + " values";
  return fail(run, is_shape(source) ? "rank-mismatch" : "shape-mismatch",
              "cannot unpack into " + names + ": " + found, {&count, 1});
}

// One item for each target; a starred target's is a Tuple.
Value unpack(Run& run, const Value& source, std::size_t targets, std::size_t star) {
  World& world = run.world;
  if (source.is(Kind::Tuple) && source.sequence->exact() && source.sequence->size == targets &&
      star == targets)
    return Value::of(Kind::Tuple, source.sequence);
  ShortList<Value> result;
  if (source.is(Kind::Unknown)) {
    for (std::size_t index = 0; index < targets; ++index) {
      result.push_back(index == star ? tuple(world, {gap(world, derived(world, source))})
                                     : derived(world, source, mix(targets, index)));
    }
    return tuple(world, result);
  }
  const Value all = iterate(run, source);
  if (!run.alive) return {};
  const Values items = all.items();
  const bool has_star = star < targets;
  const std::size_t wanted = has_star ? targets - 1 : targets;
  const Value fits = compare_sizes(world, has_star ? Operator::GreaterEqual : Operator::Equal,
                                   length_of(world, all), Value::number(static_cast<std::int64_t>(wanted)));
  if (fits.is_false() && fits.provenance() != Provenance::Invented)
    return refuse_count(run, source, all, wanted, has_star);
  assume(world, fits);
  std::vector<Value> known(items.begin(), items.end());
  if (!all.sequence->exact()) {
    // Takes out of the gap as many items as the targets need on each side.
    const auto gap_at = static_cast<std::size_t>(all.sequence->gap_index);
    const Gap& hidden = *items[gap_at].gap;
    const std::size_t after = items.size() - gap_at - 1;
    const std::size_t front =
        has_star ? std::max(star, gap_at) - gap_at : std::max(wanted, gap_at + after) - gap_at - after;
    const std::size_t back = has_star ? std::max(wanted - star, after) - after : 0;
    // With a star, an item beside the gap may really be one that was known.
    const bool is_ambiguous = has_star && ((front > 0 && after > 0) || (back > 0 && gap_at > 0));
    const Value element = is_ambiguous ? any_item(world, items) : hidden.element;
    std::vector<Value> taken;
    taken.reserve(front + back + 1);
    for (std::size_t index = 0; index < front + back; ++index) {
      taken.push_back(is_shape(source)            ? fresh_size(world)
                      : element.is(Kind::Unknown) ? derived(world, element)
                                                  : element);
    }
    if (has_star) {
      const Value left =
          subtract(world, hidden.length, Value::number(static_cast<std::int64_t>(front + back)));
      taken.insert(taken.begin() + static_cast<std::ptrdiff_t>(front), gap(world, element, left));
    }
    known.insert(known.erase(known.begin() + static_cast<std::ptrdiff_t>(gap_at)), taken.begin(),
                 taken.end());
  }
  if (!has_star) return known.size() == wanted ? tuple(world, known) : unknown(world);
  const Values flat = known;
  const std::size_t after_star = wanted - star;
  result.append(flat.first(star));
  result.push_back(tuple(world, flat.subspan(star, flat.size() - wanted)));
  result.append(flat.last(after_star));
  return tuple(world, result);
}

void assign_each(Run& run, const Node& pattern, const Value& value, bool labels) {
  World& world = run.world;
  const std::span<const Node> targets = pattern.children();
  if (!value.present()) {
    for (const Node& target : targets) assign(run, target, value, labels);
    return;
  }
  const auto star =
      static_cast<std::size_t>(std::ranges::find(targets, NodeKind::Starred, &Node::kind) - targets.begin());
  const Value items = guarded(run, [&] {
    return for_each_alternative(run, value,
                                [&](const Value& one) { return unpack(run, one, targets.size(), star); });
  });
  const bool is_known = items.is(Kind::Tuple) && items.items().size() == targets.size();
  for (std::size_t index = 0; index < targets.size() && run.alive; ++index) {
    const Value item = is_known ? items.items()[index].weakened(items.provenance()) : derived(world, items);
    if (index == star) {
      assign(run, targets[index][0], container(world, Layout::List, iterate(run, item)), labels);
    } else {
      assign(run, targets[index], item, labels);
    }
  }
}

}  // namespace

Value labelled(Run& run, const Value& value, Name label) {
  if (!takes_label(value)) return value;
  // A library's plumbing passes everything through a variable called `value`.
  if (label == "_"_name || (label == "value"_name && !run.frame->is_users())) return value;
  if (value.is(Kind::Symbolic)) name_size(run.world, value, label, NameStrength::Variable);
  if (value.origin() != nullptr && !value.origin()->label.empty()) return value;
  Value result = value;
  result.set_origin(run.world.arena.make<Origin>(
      label, value.origin() != nullptr ? value.origin()->place : run.world.place));
  return result;
}

void assign(Run& run, const Node& target, const Value& value, bool labels) {
  if (!run.alive) return;
  const bool gives_label = labels && takes_label(value) && !run.frame->in_catalog();
  switch (target.kind) {
    case NodeKind::Identifier: {
      const Value stored = gives_label ? labelled(run, value, target.name) : value;
      store_name(run, target.name, stored);
      if (value.present())
        observe(run, target, stored, labels ? Observer::Use::Bound : Observer::Use::Declared);
      return;
    }
    case NodeKind::Attribute: {
      const Value owner = evaluate(run, target[0]);
      const Value stored = gives_label ? labelled(run, value, target.name) : value;
      if (value.present()) observe(run, target, stored, Observer::Use::Read);
      return set_attribute(run, owner, target.name, stored);
    }
    case NodeKind::Subscript: {
      const Value owner = evaluate(run, target[0]);
      return set_item(run, owner, evaluate(run, target[1]), value);
    }
    case NodeKind::Tuple:
    case NodeKind::List:
      return assign_each(run, target, value, labels);
    default:
      return;
  }
}

}  // namespace tensorls
