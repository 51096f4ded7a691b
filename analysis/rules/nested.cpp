#include "analysis/rules/nested.h"

#include <algorithm>
#include <array>

#include "analysis/rules/contents.h"
#include "analysis/rules/dtypes.h"
#include "analysis/rules/tables.h"
#include "analysis/values/join.h"

namespace tensorls::rules {
namespace {

using Field = TensorField;

class NestedReader {
 public:
  explicit NestedReader(const Framework& framework)
      : framework_(framework), world_(framework.context().world) {}

  Operand read(const Value& data) {
    Shape shape = measure(data, 0);
    const Promoted common =
        leaves_.empty() ? Promoted{framework_.setting("default_float"_name)} : promote(framework_, leaves_);
    auto* type = world_.arena.make<TensorType>(plain_tensor(shape.value(world_), common.dtype));
    (*type)[Field::Device] = framework_.setting("default_device"_name);
    (*type)[Field::Weak] = Value::boolean(common.weak && shape.has_rank(0));
    for (const Operand& leaf : leaves_) {
      if (!leaf[Field::Traced].is_false() && !(*type)[Field::Traced].is_true())
        (*type)[Field::Traced] = leaf[Field::Traced];
    }
    if (kind_of(common.dtype) == DtypeKind::Int)
      (*type)[Field::Contents] = pack_contents(world_, shape, contents_);
    return {type, std::move(shape)};
  }

 private:
  Shape measure(const Value& data, std::int64_t depth) {
    Value value = unboxed(world_, resolve(world_, data));
    if (value.is(Kind::Choice)) value = collapse(world_, value);
    if (value.is(Kind::Choice)) return measure_union(value);
    if (value.is(Kind::Range)) value = iterate(framework_.context().run, value);
    const Value items = has_layout(value, Layout::Set) ? Value{} : sequence_of(world_, value);
    if (items.present() && depth < kHighestRank &&
        spend(framework_.context().run, 1 + items.items().size() / 8)) {
      return measure_items(items, depth);
    }
    if (value.is(Kind::Str) || value.is(Kind::AnyStr) || value.is(Kind::AnyBytes)) {
      add_leaf({world_.arena.make<TensorType>(plain_tensor({}, framework_.setting("default_text"_name)))});
      return {};
    }
    const Operand leaf =
        is_python_number(value) ? framework_.tensor_or_number(value) : read_tensor(world_, value);
    add_leaf(leaf);
    if (depth > 0 && framework_.has("listed_tensors_are_numbers"_name) && framework_.owns(value)) {
      const Value elements = product(world_, leaf.shape.items());
      framework_.context().require(demand_equal(world_, elements, number(1)), kShapeMismatch, {elements},
                                   "a tensor in a list must have one element, but this is ", leaf.shape,
                                   "; stack them instead");
      return {};
    }
    return leaf.shape;
  }

  Shape measure_union(const Value& value) {
    const ShortList<Value> alternatives = alternatives_of(value);
    add_leaf(read_tensor(world_, unknown(world_, Reason::Merged)));
    return std::all_of(alternatives.begin(), alternatives.end(), is_python_number) ? Shape{}
                                                                                   : unknown_shape(world_);
  }

  Shape measure_items(const Value& items, std::int64_t depth) {
    std::optional<Shape> inner;
    for (const Value& item : items.items()) {
      // A row that is repeated tells nothing new, once its numbers are too many to keep.
      if (inner && leaf_count_ > kMaxContents && identical(item, (&item)[-1])) continue;
      Shape own = measure(item.is(Kind::Gap) ? item.gap->element : item, depth + 1);
      if (!inner) {
        inner = std::move(own);
      } else if (!own.has_rank(0) || !inner->has_rank(0)) {
        inner = agree(*inner, own);
      }
    }
    Shape shape{length_of(world_, items)};
    if (inner) shape.append(*inner);
    return shape;
  }

  // A tensor of one element may stand where a number does, so only sizes of equal depth are compared.
  Shape agree(const Shape& left, const Shape& right) const {
    if (left.exact() && right.exact() && left.count() == right.count()) {
      Shape result = left;
      for (std::int64_t axis = 0; axis < left.count(); ++axis) {
        result[axis] = unify(framework_.context(), left[axis], right[axis],
                             "the rows differ in length: ", left, " and ", right);
      }
      return result;
    }
    return left.exact() == right.exact() ? unknown_shape(world_) : left.exact() ? left : right;
  }

  void add_leaf(const Operand& leaf) {
    ++leaf_count_;
    const auto own = contents_.size() <= kMaxContents ? contents_of(world_, leaf) : std::nullopt;
    if (own) contents_.insert(contents_.end(), own->begin(), own->end());
    const auto alike = [&](const Operand& other) {
      return identical(other.dtype(), leaf.dtype()) && other.is_scalar == leaf.is_scalar &&
             leaf[Field::Traced].is_false();
    };
    if (std::none_of(leaves_.begin(), leaves_.end(), alike)) leaves_.push_back(leaf);
  }

  const Framework& framework_;
  World& world_;
  std::vector<Operand> leaves_;  // One of each dtype.
  std::vector<Value> contents_;
  std::size_t leaf_count_ = 0;
};

Value nested(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  return framework.make(*read_nested(framework, arguments[1]).type);
}

constexpr std::array kRules{Native{"nested", rule<nested>, 2}};

}  // namespace

Operand read_nested(const Framework& framework, const Value& data) {
  return NestedReader(framework).read(data);
}

NativeTable nested_rules() { return kRules; }

}  // namespace tensorls::rules
