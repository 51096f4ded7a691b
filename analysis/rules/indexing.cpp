#include <algorithm>
#include <array>

#include "analysis/rules/arguments.h"
#include "analysis/rules/broadcast.h"
#include "analysis/rules/contents.h"
#include "analysis/rules/devices.h"
#include "analysis/rules/dtypes.h"
#include "analysis/rules/nested.h"
#include "analysis/rules/slices.h"
#include "analysis/rules/strides.h"
#include "analysis/rules/tables.h"
#include "analysis/values/join.h"

namespace tensorls::rules {
namespace {

using Field = TensorField;

// One item of a key.
struct Index {
  enum class Form : std::uint8_t { NewAxis, Ellipsis, Slice, Integer, Array, Mask, Unknown };

  Form form;
  Value value;
  Operand array;

  std::int64_t consumes() const {
    if (form == Form::Mask) return array.shape.count();
    return form == Form::Slice || form == Form::Integer || form == Form::Array ? 1 : 0;
  }
};
using Form = Index::Form;

Index classify_array(const Framework& framework, const Value& item, Operand array) {
  const Context& context = framework.context();
  const Value dtype = resolve(context.world, array.dtype());
  const DtypeKind kind = kind_of(dtype);
  if (kind == DtypeKind::Bool || (is_word(dtype, "uint8"_name) && framework.has("byte_masks"_name))) {
    return {array.shape.exact() ? Form::Mask : Form::Unknown, item, std::move(array)};
  }
  const bool empty_list =
      !has_layout(item, Layout::Tensor) && array.shape.has_rank(1) && is_number(array.shape[0], 0);
  if (kind == DtypeKind::Unknown) {
    // A vector gives one axis for one, whether it is a mask or not.
    if (!array.shape.has_rank(1)) return {Form::Unknown, item};
    array.shape[0] = fresh_size(context.world);
  } else if (kind != DtypeKind::Int && !empty_list) {
    // A list of floats is truncated by some frameworks.
    if (!has_layout(item, Layout::Tensor)) return {Form::Unknown, item};
    context.fail(kDtypeMismatch, {dtype}, "an index must hold integers or bools, but ", item, " is ", dtype);
  }
  if (array.shape.has_rank(0)) {
    const auto contents = contents_of(context.world, array);
    return {Form::Integer, contents && contents->size() == 1 ? (*contents)[0] : fresh_int(context.world),
            std::move(array)};
  }
  return {Form::Array, item, std::move(array)};
}

Index classify(const Framework& framework, const Value& raw) {
  World& world = framework.context().world;
  Value item = unboxed(world, resolve(world, raw));
  if (item.is(Kind::Choice)) item = collapse(world, item);
  if (item.is(Kind::None)) return {Form::NewAxis};
  if (item.is(Kind::Ellipsis)) return {Form::Ellipsis};
  if (item.is(Kind::Slice)) return {Form::Slice, item};
  if (item.is_int()) return {Form::Integer, item};
  if (item.is(Kind::Unknown) && item.opaque->numerator != nullptr && world.inputs_invented) {
    return {Form::Integer, as_size(world, item)};
  }
  if (item.is(Kind::Float) || item.is(Kind::AnyFloat))
    return {Form::Integer, read_int(framework.context(), item, "an index")};
  if (has_layout(item, Layout::Tensor)) return classify_array(framework, item, read_tensor(world, item));
  if (is_python_number(item) || item.is(Kind::Range) || sequence_of(world, item).present()) {
    return classify_array(framework, item, read_nested(framework, item));
  }
  return {Form::Unknown, item};
}

std::vector<Index> read_key(const Framework& framework, const Value& key) {
  World& world = framework.context().world;
  Values items(&key, 1);
  if (key.is(Kind::Tuple)) {
    items = key.items();
  } else if (has_layout(key, Layout::List) && framework.has("integers_select_first"_name)) {
    // There a short list of anything but numbers is read as a tuple.
    const Value list = sequence_of(world, key);
    const auto plain = [](const Value& item) {
      return is_python_number(item.is(Kind::Gap) ? item.gap->element : item);
    };
    const auto is_slice = [](const Value& item) { return item.is(Kind::Slice); };
    if (std::any_of(list.items().begin(), list.items().end(), is_slice)) {
      items = list.items();
    } else if (!std::all_of(list.items().begin(), list.items().end(), plain)) {
      return {{Form::Unknown, key}};
    }
  }
  std::vector<Index> indices;
  indices.reserve(items.size());
  for (const Value& item : items) indices.push_back(classify(framework, item));
  return indices;
}

class Indexer {
 public:
  Indexer(const Framework& framework, const Operand& input, const Value& key)
      : framework_(framework),
        context_(framework.context()),
        world_(context_.world),
        input_(input),
        indices_(read_key(framework, key)),
        source_(input.shape),
        source_strides_(strides_of(input)),
        contents_(contents_of(world_, input)),
        narrowed_(contents_ ? source_ : Shape{}) {
    result_.provenance = source_.provenance;
    if (context_.alive()) apply_all();
  }

  const Shape& shape() const { return result_; }
  bool copies() const { return gathered_.has_value(); }

  TensorType fields() const {
    const bool viewed = source_strides_ && !gathered_ && understood_;
    const Value layout = layout_from(world_, result_, viewed ? std::optional(strides_) : std::nullopt);
    TensorType fields = framework_.viewed(input_, result_, layout);
    if (gathered_ || !understood_) forget_note(fields);
    if (contents_ && understood_ && !gathered_)
      fields[Field::Contents] = pack_contents(world_, result_, *contents_);
    for (const Index& index : indices_) {
      if (index.array.type != nullptr && index.array[Field::Traced].is_true())
        fields[Field::Traced] = Value::boolean(true);
    }
    if (gathered_ && framework_.setting("grad_enabled"_name).is_false())
      fields[Field::RequiresGrad] = Value::boolean(false);
    return fields;
  }

 private:
  std::int64_t count_of(Form form) const {
    return std::count_if(indices_.begin(), indices_.end(),
                         [&](const Index& index) { return index.form == form; });
  }

  // Keeps what the items before the only unknown one decide.
  bool cut_at_unknown() {
    const auto unknown = std::find_if(indices_.begin(), indices_.end(),
                                      [](const Index& index) { return index.form == Form::Unknown; });
    if (unknown == indices_.end()) return false;
    const auto is_slice = [](const Index& index) { return index.form == Form::Slice; };
    const bool alone = std::all_of(indices_.begin(), unknown, is_slice) &&
                       std::all_of(unknown + 1, indices_.end(), is_slice);
    cause_ = unknown->value;
    indices_.erase(alone ? unknown : indices_.begin(), indices_.end());
    return true;
  }

  void apply_all() {
    understood_ = !cut_at_unknown();
    if (count_of(Form::Ellipsis) > 1) {
      understood_ = false;
      indices_.clear();
    }
    if (count_of(Form::Ellipsis) == 0 && understood_) indices_.push_back({Form::Ellipsis});
    std::array<std::int64_t, 2> consumed{};
    std::size_t side = 0;
    for (const Index& index : indices_) {
      if (index.form == Form::Ellipsis) side = 1;
      consumed[side] += index.consumes();
    }
    if (source_.exact() && consumed[0] + consumed[1] > source_.count()) {
      context_.fail(kRankMismatch, {source_.rank_evidence()}, "too many indices: ", consumed[0] + consumed[1],
                    " for ", source_, ", which has ", source_.count(),
                    source_.count() == 1 ? " axis" : " axes");
      return;
    }
    expose(world_, source_, consumed[0], consumed[1]);
    integers_gather_ =
        count_of(Form::Array) + count_of(Form::Mask) > 0 && !framework_.has("integers_select_first"_name);
    for (const Index& index : indices_) apply(index, source_.count() - consumed[1]);
    if (!understood_) result_.append(unknown_shape(world_, cause_));
    if (gathered_) place_gathered(*gathered_);
  }

  void apply(const Index& index, std::int64_t ellipsis_end) {
    switch (index.form) {
      case Form::NewAxis:
        result_.push(number(1));
        strides_.push_back(next_ < source_.count() && source_strides_
                               ? (*source_strides_)[next_] * source_[next_].integer
                               : 1);
        break;
      case Form::Ellipsis:
        while (next_ < ellipsis_end) keep(source_[next_], 1);
        break;
      case Form::Slice:
        apply_slice(index.value.items());
        break;
      case Form::Integer:
        apply_integer(index.value);
        break;
      case Form::Array:
        for (const Value& each : contents_of(world_, index.array).value_or(std::vector<Value>()))
          check_bounds(each);
        check_device(index);
        gather(index.array.shape);
        ++next_;
        break;
      default:
        apply_mask(index);
    }
  }

  void keep(const Value& size, std::int64_t step) {
    result_.push(size);
    std::int64_t stride = 0;
    if (source_strides_ && __builtin_mul_overflow((*source_strides_)[next_], step, &stride))
      source_strides_.reset();
    strides_.push_back(stride);
    ++next_;
  }

  Value read_bound(const Value& bound) const {
    const Value known = resolve(world_, bound);
    if (known.is(Kind::None)) return known;
    // A union, or an Unknown that is no number, may be None.
    const bool open = known.is(Kind::Choice) || (known.is(Kind::Unknown) && !world_.inputs_invented);
    return open ? fresh_int(world_) : read_int(context_, known, "the bound of a slice");
  }

  void apply_slice(Values parts) {
    Value step = read_bound(parts[2]);
    if (step.is(Kind::None)) step = number(1);
    if (step.is(Kind::Int) &&
        (step.integer == 0 || (step.integer < 0 && !framework_.has("negative_steps"_name)))) {
      context_.fail(kInvalidArgument, {step}, "the step of a slice cannot be ", step,
                    step.integer < 0 ? "; use flip()" : "");
      step = number(1);
    }
    if (!step.is(Kind::Int)) source_strides_.reset();
    const Value start = read_bound(parts[0]);
    const Value length = slice_length(world_, source_[next_], start, read_bound(parts[1]), step);
    const std::int64_t stride = step.is(Kind::Int) ? step.integer : 1;
    const bool placed = contents_ && step.is(Kind::Int) && !start.is(Kind::Symbolic);
    narrow_contents(placed ? number(slice_start(source_[next_].integer, start, stride)) : Value{}, length,
                    stride);
    keep(length, stride);
  }

  // How many elements a mask picks.
  Value selected_count(const Value& mask) const {
    const Value items = sequence_of(world_, mask);
    const Values flags = items.present() ? items.items() : Values(&mask, 1);
    if (std::all_of(flags.begin(), flags.end(), [](const Value& flag) { return flag.is(Kind::Bool); })) {
      return number(
          std::count_if(flags.begin(), flags.end(), [](const Value& flag) { return flag.is_true(); }));
    }
    return fresh_size(world_);
  }

  void apply_mask(const Index& index) {
    const Shape& mask = index.array.shape;
    for (const Value& size : mask) {
      unify(context_, size, source_[next_], "the mask ", mask, " does not fit ", source_, ": on axis ", next_,
            ", ", size, " is not ", source_[next_]);
      ++next_;
    }
    check_device(index);
    gather({selected_count(index.value)});
  }

  void check_bounds(const Value& index) const {
    const Value& size = source_[next_];
    if (!index.is(Kind::Int) || !size.is(Kind::Int) ||
        (index.integer >= -size.integer && index.integer < size.integer))
      return;
    if (!framework_.has("checks_bounds"_name)) return;
    context_.fail(kOutOfRange, {index, size}, "index ", index, " is out of range for axis ", next_, " of ",
                  source_);
  }

  // An index may stay on the CPU, but a tensor there takes no index from elsewhere.
  void check_device(const Index& index) const {
    if (!is_word(input_[Field::Device], "cpu"_name) || !has_layout(index.value, Layout::Tensor)) return;
    const std::array both{input_, index.array};
    common_device(framework_, both);
  }

  void gather(const Shape& shape) {
    if (gathered_ && gather_position_ != result_.count()) scattered_ = true;
    gather_position_ = result_.count();
    gathered_ = gathered_ ? broadcast(context_, *gathered_, shape, "the indices") : shape;
  }

  // Index arrays that stand together give their axes in that place; otherwise they come first.
  void place_gathered(const Shape& gathered) {
    const std::int64_t position = scattered_ ? 0 : gather_position_;
    Shape result = result_.part(0, position);
    result.append(gathered);
    result.append(result_.part(position, result_.count()));
    result_ = result.exact() ? result : shape_of(world_, result.value(world_));
  }

  // Keeps `count` items of the current axis in the contents.
  void narrow_contents(const Value& first, const Value& count, std::int64_t step) {
    if (!contents_ || !first.is(Kind::Int) || !count.is(Kind::Int) || !context_.alive())
      return contents_.reset();
    contents_ = take_contents(*contents_, narrowed_, next_, first.integer, count.integer, step);
    narrowed_[next_] = count;
  }

  void apply_integer(const Value& index) {
    check_bounds(index);
    const std::int64_t size = contents_ ? source_[next_].integer : 0;
    const bool inside = index.is(Kind::Int) && index.integer >= -size && index.integer < size;
    narrow_contents(inside ? number((index.integer + size) % size) : Value{}, number(1), 1);
    if (integers_gather_) gather({});
    ++next_;
  }

  const Framework& framework_;
  const Context& context_;
  World& world_;
  const Operand& input_;
  std::vector<Index> indices_;
  Shape source_;
  std::optional<Strides> source_strides_;
  std::optional<Contents> contents_;
  Shape narrowed_;         // The shape of what is left of the contents.
  std::int64_t next_ = 0;  // The position in the source that the next index takes.
  Shape result_;
  Strides strides_;
  std::optional<Shape> gathered_;  // The index arrays, broadcast.
  std::int64_t gather_position_ = 0;
  bool scattered_ = false;
  bool integers_gather_ = false;
  bool understood_ = true;
  Value cause_;
};

Value index(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  const Operand input = framework.tensor(arguments[1]);
  const Indexer indexer(framework, input, arguments[2]);
  return context.alive() ? framework.make(indexer.fields()) : Value::none();
}

Value assign(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  const Operand input = framework.tensor(arguments[1]);
  const Indexer indexer(framework, input, arguments[2]);
  Shape value = has_layout(arguments[3], Layout::Tensor) ? shape_of(context.world, arguments[3])
                                                         : read_nested(framework, arguments[3]).shape;
  // Leading axes of size 1 are dropped.
  while (value.least_rank() > indexer.shape().least_rank() &&
         (is_number(value[0], 1) || !value[0].is(Kind::Int))) {
    value.erase(0);
  }
  require_stretches_to(context, value, indexer.shape());
  return Value::boolean(indexer.copies());
}

constexpr std::array kRules{
    Native{"index", rule<index>, 3},
    Native{"assign", rule<assign>, 4},
};

}  // namespace

NativeTable index_rules() { return kRules; }

}  // namespace tensorls::rules
