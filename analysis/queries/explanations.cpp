#include "analysis/queries/explanations.h"

#include <algorithm>

#include "analysis/interpreter/faults.h"

namespace tensorls {
namespace {

std::string where(const Place& place) {
  if (!place) return "";
  const SyntaxTree& tree = *place.body->tree;
  const Position position = tree.source().position(place.body->range(*place.node).begin, ColumnUnit::Utf8);
  return " at " + tree.path().substr(tree.path().rfind('/') + 1) + ":" + std::to_string(position.line + 1);
}

std::string explain_reason(const LostKnowledge& lost) {
  const std::string subject = "`" + lost.subject.str() + "`";
  const bool has_subject = !lost.subject.empty();
  const std::string at = where(lost.place);
  constexpr const char* kAnnotate =
      " A jaxtyping annotation on a parameter that receives it gives its shape.";
  switch (lost.reason) {
    case Reason::Parameter:
      return "Nothing in view passes " + (has_subject ? subject : "this argument") +
             ". Add a call or an annotation.";
    case Reason::Unresolved:
      return (has_subject ? subject : "A name") + " was not found" + at +
             ". Choose the environment that has it, or describe it in a catalog file.";
    case Reason::Uncatalogued:
      return "The catalog does not describe " + subject + at + ". A catalog file of your own can.";
    case Reason::RunTimeData:
      return "It depends on data that exists only at run time" + at + "." + kAnnotate;
    case Reason::Merged:
      return "Branches or passes of a loop give it different types" + at + "." + kAnnotate;
    case Reason::Fault:
      return (has_subject ? "The operation" + at + " seems to raise " + subject
                          : "The operation" + at + " fails") +
             ", so it has no result.";
    case Reason::TooComplex:
      return "The analysis reached a limit" + at + "." + kAnnotate;
    case Reason::Unsupported:
      break;
  }
  return "The analysis does not model the construct" + at + "." + kAnnotate;
}

std::string signature_of(const FunctionInfo& function, bool is_bound) {
  std::string text;
  bool keywords_only = false;
  for (const Node& parameter : function.parameters()) {
    const ParameterKind kind = parameter.parameter_kind();
    if (std::exchange(is_bound, false) && kind < ParameterKind::Variadic) continue;
    if (!text.empty()) text += ", ";
    if (kind == ParameterKind::KeywordOnly && !keywords_only) text += "*, ";
    keywords_only = keywords_only || kind >= ParameterKind::Variadic;
    text += kind == ParameterKind::Variadic ? "*" : kind == ParameterKind::Keywords ? "**" : "";
    text += parameter.name.text();
    if (parameter[1].present()) text += "=" + std::string(source_of({function.place.body, &parameter[1]}));
  }
  return "(" + text + ")";
}

}  // namespace

std::optional<LostKnowledge> lost_knowledge(World& world, const Value& value) {
  if (value.is(Kind::Choice)) {
    const std::optional<LostKnowledge> first = lost_knowledge(world, value.choice->when_true);
    return first ? first : lost_knowledge(world, value.choice->when_false);
  }
  const TensorType* tensor = tensor_of(world, value);
  const bool lacks_rank = tensor != nullptr && !tensor->shape().sequence->exact();
  const Value& lost =
      lacks_rank ? tensor->shape().items()[tensor->shape().sequence->gap_index].gap->element : value;
  if (!lost.is(Kind::Unknown)) return std::nullopt;
  return LostKnowledge{lost.opaque->place, lost.opaque->subject, lost.opaque->reason, lacks_rank};
}

std::string explain(const LostKnowledge& lost) {
  return (lost.is_rank ? "Its rank is not known. " : "") + explain_reason(lost);
}

std::string explain_member(Run& run, const Value& tensor, Name name) {
  const Heap& heap = run.world.heap;
  Value member = class_member(run, tensor.object->type, name);
  const std::string title = tensor.object->type->class_info->name.str() + "." + name.str();
  if (has_layout(member, Layout::Property)) {
    const bool is_settable = has_layout(heap.get(member.object, "fset"_name), Layout::Function);
    return (is_settable ? "settable property " : "read-only property ") + title;
  }
  const bool is_static = has_layout(member, Layout::StaticMethod);
  if (is_static) member = heap.get(member.object, "__func__"_name);
  const std::string heading = (is_static ? "static method " : "method ") + title;
  // A wrapper's own parameters say nothing.
  if (member.is(Kind::Object) && heap.get(member.object, "__wrapped__"_name).present())
    member = heap.get(member.object, "__wrapped__"_name);
  if (has_layout(member, Layout::Function))
    return heading + signature_of(*member.object->function_info, !is_static);
  return member.is(Kind::Native) || member.is(Kind::Method) ? heading : "";
}

bool concerns_tensors(World& world, const Value& value) {
  if (value.is(Kind::Choice))
    return concerns_tensors(world, value.choice->when_true) ||
           concerns_tensors(world, value.choice->when_false);
  if (value.is(Kind::Symbolic) || has_layout(value, Layout::Tensor)) return true;
  const auto is_frameworks = [](const Object* type) {
    return type != nullptr && std::ranges::any_of(type->class_info->mro, [](const Object* base) {
             return base->class_info->module->is_framework;
           });
  };
  if (value.is(Kind::Object) ? is_frameworks(value.object->type)
                             : value.is(Kind::Tuple) && is_frameworks(value.tuple_class()))
    return true;
  const Value items = sequence_of(world, value);
  return items.present() && std::ranges::any_of(items.items(), [](const Value& item) {
           return has_layout(item, Layout::Tensor);
         });
}

}  // namespace tensorls
