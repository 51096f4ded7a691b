#include "analysis/previews/input_writer.h"

#include <algorithm>

#include "analysis/entries/name_hints.h"
#include "analysis/entries/shape_notes.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/faults.h"
#include "analysis/interpreter/scopes.h"
#include "analysis/previews/usual_values.h"
#include "analysis/values/sizes.h"

namespace tensorls::previews {
namespace {

using Form = Guess::Form;

constexpr int kUsualCount = 2;
constexpr std::int64_t kColours = 3;
constexpr std::int64_t kPhotoSide = 224;

void add_size(Draft& draft, const Value& size) {
  draft.text += '\0';
  draft.sizes.push_back(size);
}

// `axis` counts the batch axis, even where there is none.
DraftSize usual_axis(std::size_t rank, std::size_t axis, bool is_float, bool is_image,
                     bool has_channels_last) {
  if (axis == 0) return {.wish = kUsualBatch};
  if (rank < kImageRank) return {.wish = axis + 1 == rank && is_float ? kUsualWidth : kUsualLength};
  if (axis == (has_channels_last ? rank - 1 : 1))
    return {.wish = is_image ? kColours : kUsualWidth, .in_photo = kColours};
  const bool is_side = axis + (has_channels_last ? 3 : 2) >= rank;
  return {.wish = is_side ? kUsualSide : kUsualLength, .in_photo = is_side ? kPhotoSide : 2 * kUsualLength};
}

std::string maker_of(std::string_view name, Name kind) {
  if (hint_of(name) == NameHint::Mask && kind != "int"_name) return "mask";
  if (kind == "bool"_name) return "flags";
  if (kind != "int"_name) return kind.empty() && hint_of(name) == NameHint::Vector ? "steps" : "floats";
  return hint_of(name) == NameHint::Labels || name.find("type") != name.npos ? "labels" : "indices";
}

}  // namespace

std::string Invention::package() const {
  const std::string name = framework.object->type->class_info->module->name.str();
  return name.substr(0, name.find('.'));
}

void Draft::append(const Draft& other) {
  text += other.text;
  sizes.insert(sizes.end(), other.sizes.begin(), other.sizes.end());
}

// Unknown for what only the real run can work out.
Value InputWriter::evaluated(const std::string& expression) {
  if (expression.starts_with("invent.identity")) return identity(expression.ends_with(')'));
  std::shared_ptr<const SyntaxTree>& tree = invention_.expressions[expression];
  if (tree == nullptr) tree = parse("<input>", "(" + expression + "\n,)");
  const Node& block = tree->body(0).block();
  if (expression.find("invent.") != std::string::npos || !tree->errors().empty() || block.child_count != 1 ||
      !block[0][0].is(NodeKind::Tuple))
    return unknown(run_.world);
  const Scoped<Observer*> unobserved(run_.observer, nullptr);
  const Object* scope = run_.world.heap.allocate(Layout::Scope, nullptr);
  for (const auto& [name, number] : invention_.request.sizes)
    run_.world.heap.set(scope, Name(name), Value::number(number));
  const ActiveFrame frame(run_, run_.frame->globals, scope, &tree->body(0));
  const Value value = guarded(run_, [&] { return evaluate(run_, block[0][0][0]); });
  const bool is_known = run_.alive && value.present();
  if (!run_.alive) revive(run_);
  return is_known ? value : unknown(run_.world);
}

// A layer that does nothing, or its class.
Value InputWriter::identity(bool is_made) {
  drafts.is_blind = true;
  const std::string package = invention_.package();
  if (!invention_.has_arrays || (package != "torch" && package != "paddle"))
    return evaluated(is_made ? "lambda x, *a, **k: x" : "lambda *a, **k: lambda x, *a, **k: x");
  const Value type = get_attribute(run_, import_module(run_, Name(package + ".nn")), "Identity"_name);
  return is_made ? call(run_, type, {}) : type;
}

std::string InputWriter::name_of(const Object* type) const {
  for (const Slot& slot : run_.world.heap.slots(run_.frame->globals)) {
    if (slot.value.is(Kind::Object) && slot.value.object == type) return slot.name.str();
  }
  const ClassInfo& info = *type->class_info;
  return "invent.imported(\"" + info.module->name.str() + "\")." + info.name.str();
}

Value InputWriter::size(Name name, Draft& draft) {
  const auto given = invention_.request.sizes.find(name.str());
  const bool is_given = given != invention_.request.sizes.end();
  const std::int64_t wish = is_given ? given->second : usual_size(name.text()).value_or(kUsualWidth);
  // A loop over layers is followed exactly only if their number is known.
  const bool is_open = invention_.leaves_sizes_open && !is_given && wish > 1 && !counts_layers(name.text());
  const Value made = is_open ? values_.make({Form::Size}, name) : Value::number(wish);
  drafts.sizes.push_back({made, name, wish});
  add_size(draft, made);
  return made;
}

Value InputWriter::tensor(Guess guess, Name name, Draft& draft) {
  std::ranges::replace(guess.words, std::string(kAnyAxes), std::string());
  guess.count = 0;
  const Value made = values_.make(guess, name);
  const TensorType* type = tensor_of(run_.world, made);
  if (type == nullptr) return made;
  const std::string maker = maker_of(name.text(), guess.dtype_kind);
  const std::string package = invention_.package();
  const bool has_channels_last = !guess.lacks_batch && package != "torch" && package != "paddle";
  draft.text += "invent." + maker + "(";
  std::size_t axis = guess.lacks_batch ? 1 : 0;
  for (const Value& each : type->shape().items()) {
    if (!draft.text.ends_with('(')) draft.text += ", ";
    DraftSize& added =
        drafts.sizes.emplace_back(usual_axis(guess.words.size(), axis, maker == "floats",
                                             hint_of(name.text()) == NameHint::Image, has_channels_last));
    added.size = each;
    added.wish = usual_size(guess.words[axis++]).value_or(added.wish);
    add_size(draft, each);
  }
  draft.text += ")";
  return made;
}

Value InputWriter::instance(const Object* type, Draft& draft) {
  if (depth_ >= kMaxInventedObjectDepth) return make_one(written("None"), {}, draft);
  const Scoped deeper(depth_, depth_ + 1);
  const Questions questions = invention_.for_constructor(type);
  draft.text += name_of(type) + "(";
  const Value made = call_with(Value::of(type), questions, Answers(questions.size()), false, draft);
  draft.text += ")";
  return made;
}

Value InputWriter::settings(const Guess& guess, Draft& draft) {
  const Value made = call(run_, catalog_name(run_, "Settings"_name), {});
  Questions fields;
  for (const std::string& word : guess.words) {
    if (std::ranges::count(fields, Name(word), &Question::name) == 0) fields.push_back({Name(word)});
  }
  draft.text += "invent.settings(";
  for (const Question& field : invention_.writable(fields, nullptr, nullptr)) {
    draft.text += (draft.text.ends_with('(') ? "" : ", ") + field.name.str() + "=";
    const Value value = make(field.guesses.front(), field.name, draft);
    if (made.is(Kind::Object)) run_.world.heap.set(made.object, field.name, value);
  }
  draft.text += ")";
  return made;
}

Value InputWriter::make_one(const Guess& guess, Name name, Draft& draft) {
  switch (guess.form) {
    case Form::Size:
      return size(name, draft);
    case Form::Tensor:
      return tensor(guess, name, draft);
    case Form::Instance:
      return instance(guess.value.object, draft);
    case Form::Settings:
      return settings(guess, draft);
    case Form::Real: {
      const std::string_view usual = usual_expression(name.text());
      return make_one(written(usual.find_first_of("01") == 0 ? usual : "0.5"), name, draft);
    }
    case Form::Given:
      draft.text += guess.words.empty() ? name_of(guess.value.object) : guess.words.front();
      return guess.words.empty() ? guess.value : evaluated(guess.words.front());
    default:
      return make_one(written("False"), name, draft);
  }
}

Value InputWriter::make(const Guess& guess, Name name, Draft& draft) {
  drafts.is_blind = drafts.is_blind || guess.value.is_true();
  if (guess.count == 0) return make_one(guess, name, draft);
  const bool is_list = guess.count == Guess::kAnyCount;
  const int count = !is_list ? guess.count : guess.form == Form::Size ? 2 * kUsualCount : kUsualCount;
  std::vector<Value> items;
  draft.text += is_list ? "[" : "(";
  for (int index = 0; index < count; ++index) {
    if (index > 0) draft.text += ", ";
    items.push_back(make_one(guess, Name(name.str() + "[" + std::to_string(index) + "]"), draft));
  }
  draft.text += is_list ? "]" : ")";
  return is_list ? container(run_.world, Layout::List, tuple(run_.world, items)) : tuple(run_.world, items);
}

Value InputWriter::call_with(const Value& callee, const Questions& questions, const Answers& answers,
                             bool names_inputs) {
  return call_with(callee, questions, answers, names_inputs, drafts.arguments);
}

Value InputWriter::call_with(const Value& callee, const Questions& questions, const Answers& answers,
                             bool names_inputs, Draft& written) {
  std::vector<Value> positional;
  std::vector<Slot> keywords;
  for (std::size_t index = 0; index < questions.size(); ++index) {
    const Question& question = questions[index];
    const Guess& guess = question.guesses[answers[index]];
    if (guess.form == Form::Omitted) continue;
    Draft draft;
    const Value value = make(guess, question.name, draft);
    if (names_inputs)
      drafts.inputs.emplace_back(question.name.str(), std::exchange(draft, {question.name.str(), {}}));
    if (!positional.empty() || !keywords.empty()) written.text += ", ";
    if (question.is_positional) {
      positional.push_back(value);
    } else {
      keywords.push_back({question.name, value});
      written.text += question.name.str() + "=";
    }
    written.append(draft);
  }
  return call(run_, callee, {positional, keywords});
}

}  // namespace tensorls::previews
