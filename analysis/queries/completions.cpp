#include "analysis/queries/completions.h"

#include <algorithm>

#include "analysis/dialects/torchscript/member_notes.h"
#include "analysis/dialects/torchscript/operators.h"
#include "analysis/interpreter/run.h"
#include "analysis/modules/text_search.h"
#include "analysis/queries/half_typed.h"
#include "analysis/queries/name_bindings.h"
#include "analysis/queries/signatures.h"
#include "analysis/values/join.h"

namespace tensorls::queries {
namespace {

using Members = std::map<std::string, bool>;  // Whether each is a method.

struct Receiver {
  Members members;
  Cursors classes;
  std::vector<std::string> refused;
  bool is_torchs = false;
};

// A traced tensor has no data. The catalog knows which compilers allow asking for it anyway.
bool refuses(Run& run, const Value& tensor, Name method) {
  if (!class_member(run, tensor.object->type, method).present()) return false;
  const Scoped muted(run.muted, run.muted + 1);
  const auto attempt = [&] {
    call_special(run, tensor, method);
    return Value::boolean(false);
  };
  return catching(run, "Exception"_name, attempt, [] { return Value::boolean(true); }).is_true();
}

Receiver describe(Inquiry& inquiry, Run& run, const Value& tensor) {
  Receiver receiver{.classes = inquiry.classes_of(run, tensor)};
  for (const Object* type : tensor.object->type->class_info->mro) {
    receiver.is_torchs = receiver.is_torchs || type->class_info->module->name.text().starts_with("torch.");
    for (const Slot& slot : run.world.heap.slots(type)) {
      const bool is_method = slot.value.is(Kind::Native) || has_layout(slot.value, Layout::Function);
      // An Unknown stands for a member that some release may have.
      if (!slot.value.is(Kind::Unknown)) receiver.members.try_emplace(slot.name.str(), is_method);
    }
  }
  if ((*tensor_of(run.world, tensor))[TensorField::Traced].is_true()) {
    for (const Name method : {"item"_name, "tolist"_name, "numpy"_name, "tobytes"_name, "data_ptr"_name}) {
      if (refuses(run, tensor, method)) receiver.refused.push_back(method.str());
    }
  }
  return receiver;
}

bool is_in_script(Inquiry& inquiry, const Cursor& owner, std::string_view dialect) {
  const std::optional<Cursor> function = owner.enclosing(NodeKind::FunctionDef);
  const std::string& text = inquiry.file->source().text();
  if (!function || (dialect != "torchscript" && !has_word(text, "jit"))) return false;
  const auto report = inquiry.workspace.analyze(inquiry.file, Detail::Expressions, inquiry.cancel, dialect);
  return report && is_scripted(*report, *function);
}

// Any operator whose first argument is `self` is a method there, and nothing that only Python defines is.
std::vector<Completion> script_members(Sources& sources, Members members) {
  for (const auto& [name, binding] :
       sources.all_members(sources.resolve_dotted("torch._C._VariableFunctions")))
    members.try_emplace(name, true);
  const torchscript::Type tensor = torchscript::Type::of(torchscript::Form::Tensor);
  std::vector<Completion> found;
  for (const auto& [name, is_method] : members) {
    const torchscript::TensorOperator& entry = torchscript::tensor_operator(Name(name));
    const std::string note =
        entry.is_eager_only ? "" : torchscript::explain_member(tensor, Name(name), tensor);
    if (!note.empty()) found.push_back({name, !entry.property, "In TorchScript this is " + note + "."});
  }
  return found;
}

}  // namespace

Completions complete_members(Workspace& workspace, const File& file, std::uint32_t offset,
                             std::string_view dialect, const std::stop_token& cancel) {
  const std::optional<TypedMember> typed = member_being_typed(file, offset);
  if (!typed) return {};
  Inquiry inquiry(workspace, typed->owner.file(), cancel);
  const auto is_no_value = [](const Cursor& each) {
    return each.is_top_level() || each.is(NodeKind::ClassDef);
  };
  if (std::ranges::any_of(inquiry.sources.resolve(typed->owner), is_no_value) ||
      class_of_receiver(typed->owner))
    return {};
  std::optional<Receiver> receiver =
      inquiry.gather<Receiver>(typed->owner, [&](Run& run, const Value& value, Receiver& found) {
        const ShortList<Value> alternatives = alternatives_of(value);
        for (const Value& one : alternatives) {
          if (found.members.empty() && has_layout(one, Layout::Tensor)) found = describe(inquiry, run, one);
        }
        return !found.members.empty();
      });
  if (!receiver) return {};
  for (const auto& [name, binding] : inquiry.sources.all_members(receiver->classes))
    receiver->members.try_emplace(name, binding.is(NodeKind::FunctionDef) && !is_property(binding));

  Completions completions{.classes = receiver->classes};
  if (receiver->is_torchs && is_in_script(inquiry, typed->owner, dialect)) {
    completions.members = script_members(inquiry.sources, std::move(receiver->members));
  } else {
    for (const auto& [name, is_method] : receiver->members) completions.members.push_back({name, is_method});
  }
  std::erase_if(completions.members, [&](const Completion& each) {
    return each.name.starts_with('_') || std::ranges::count(receiver->refused, each.name) > 0;
  });
  return completions;
}

}  // namespace tensorls::queries
