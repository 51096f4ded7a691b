#include "analysis/queries/call_help.h"

#include <algorithm>

#include "analysis/interpreter/run.h"
#include "analysis/modules/source_finder.h"
#include "analysis/queries/documentation.h"
#include "analysis/queries/half_typed.h"
#include "analysis/queries/layers.h"
#include "analysis/queries/name_bindings.h"

namespace tensorls::queries {
namespace {

struct Callable {
  std::vector<Signature> signatures;
  Cursors documented;
};

bool is_class(const Cursor& declaration) { return declaration.is(NodeKind::ClassDef); }

// The function that runs, from the analysis's own view of it. For a framework that is not installed, that is
// the catalog's description.
std::vector<Signature> own_signatures(Inquiry& inquiry, Run& run, Value function, std::string_view name,
                                      bool is_bound) {
  if (!has_layout(function, Layout::Function)) return {};
  const Value wrapped = run.world.heap.get(function.object, "__wrapped__"_name);
  if (has_layout(wrapped, Layout::Function)) function = wrapped;
  const Module& module = *function.object->function_info->module;
  if (module.in_catalog() && !module.is_framework) return {};
  return signatures_of(inquiry.sources, inquiry.declarations_of(run, function.object), name, is_bound);
}

Callable instance_callable(Inquiry& inquiry, Run& run, const Value& instance) {
  for (const Name method : {"forward"_name, "call"_name, "__call__"_name}) {
    const Value described = class_member(run, instance.object->type, method);
    if (!described.present() || (method != "__call__"_name && !is_layer(instance))) continue;
    const Cursors written = inquiry.member_of(run, instance, method);
    Callable callable{signatures_of(inquiry.sources, written, method.text(), true), written};
    if (callable.signatures.empty())
      callable.signatures = own_signatures(inquiry, run, described, method.text(), true);
    std::ranges::move(inquiry.declarations_of(run, instance.object->type),
                      std::back_inserter(callable.documented));
    return callable;
  }
  return {};
}

Callable callable_of(Inquiry& inquiry, Run& run, const Value& callee, std::string_view name) {
  if (callee.is(Kind::Choice)) return callable_of(inquiry, run, callee.choice->when_true, name);
  if (has_layout(callee, Layout::Class)) {
    const Cursors written = inquiry.declarations_of(run, callee.object);
    if (!written.empty()) return {signatures_of(inquiry.sources, written, name, false), written};
    return {own_signatures(inquiry, run, class_member(run, callee.object, "__init__"_name), name, true)};
  }
  if (has_layout(callee, Layout::Instance)) return instance_callable(inquiry, run, callee);
  const bool is_bound = callee.is(Kind::Method);
  const Value function = is_bound ? callee.method->function : callee;
  Callable callable{own_signatures(inquiry, run, function, name, is_bound)};
  if (has_layout(function, Layout::Function) && !function.object->function_info->module->in_catalog())
    callable.documented = inquiry.declarations_of(run, function.object);
  return callable;
}

// Most calls are of such names, and a run would find no signature for them.
bool is_pythons_own(const Cursor& callee) {
  if (callee.is(NodeKind::Attribute))
    return callee.node()[0].is(NodeKind::Identifier) && is_pythons_own(callee[0]);
  if (!callee.is(NodeKind::Identifier)) return false;
  const Cursors bindings = visible_bindings(callee, callee->name);
  if (bindings.empty()) return bindings_in(Cursor(callee.file()), "*"_name).empty();
  return std::ranges::all_of(bindings, [](const Cursor& binding) {
    return binding.is(NodeKind::Alias) && !package_of(binding).empty() &&
           is_standard_library(package_of(binding));
  });
}

Callable find_callable(Inquiry& inquiry, const Cursor& callee) {
  const std::string_view name = callee->name.text();
  const Cursors written = inquiry.declarations_of(callee);
  const bool is_method = callee.is(NodeKind::Attribute) && !written.empty() &&
                         class_around(written.front()) &&
                         std::ranges::none_of(inquiry.sources.resolve(callee[0]), is_class);
  Callable callable{signatures_of(inquiry.sources, written, name, is_method), written};
  if (!callable.signatures.empty() || is_pythons_own(callee)) return callable;
  std::optional<Callable> live =
      inquiry.gather<Callable>(callee, [&](Run& run, const Value& value, Callable& found) {
        if (found.signatures.empty()) found = callable_of(inquiry, run, value, name);
        return !found.signatures.empty();
      });
  if (live && live->documented.empty()) live->documented = written;
  return live.value_or(Callable());
}

std::size_t parameter_for(const Signature& signature, std::size_t position, const std::string& keyword) {
  const auto takes_it = [&](const Signature::Parameter& each) {
    if (!keyword.empty()) return each.kind == ParameterKind::Keywords || each.name == keyword;
    const auto index = static_cast<std::size_t>(&each - signature.parameters.data());
    return each.kind == ParameterKind::Variadic || (each.kind < ParameterKind::Variadic && index == position);
  };
  return static_cast<std::size_t>(std::ranges::find_if(signature.parameters, takes_it) -
                                  signature.parameters.begin());
}

// After a keyword only keywords can follow, so the first that is still missing is likeliest.
std::size_t active_parameter(const Signature& signature, const TypedCall& call) {
  const std::size_t next = parameter_for(signature, call.positional_count, call.keyword);
  if (!call.keyword.empty() || call.keywords.empty()) return next;
  const auto is_missing = [&](const Signature::Parameter& each) {
    const auto index = static_cast<std::size_t>(&each - signature.parameters.data());
    const bool is_open =
        each.kind > ParameterKind::Variadic || (each.kind == ParameterKind::Ordinary && index >= next);
    return is_open && std::ranges::count(call.keywords, each.name) == 0;
  };
  return static_cast<std::size_t>(std::ranges::find_if(signature.parameters, is_missing) -
                                  signature.parameters.begin());
}

}  // namespace

std::optional<CallHelp> help_with_call(Workspace& workspace, const File& file, std::uint32_t offset,
                                       const std::stop_token& cancel) {
  const std::optional<TypedCall> call = call_being_typed(file, offset);
  if (!call) return std::nullopt;
  Inquiry inquiry(workspace, call->callee.file(), cancel);
  Callable callable = find_callable(inquiry, call->callee);
  if (callable.signatures.empty()) return std::nullopt;
  CallHelp help{.signatures = std::move(callable.signatures),
                .documentation = documentation_of(inquiry.sources, callable.documented)};
  std::optional<std::size_t> fitting;
  for (const Signature& signature : help.signatures) {
    const std::size_t active = active_parameter(signature, *call);
    const auto is_taken = [&](const std::string& keyword) {
      return parameter_for(signature, 0, keyword) < signature.parameters.size();
    };
    if (!fitting && active < signature.parameters.size() && std::ranges::all_of(call->keywords, is_taken))
      fitting = help.active_parameters.size();
    help.active_parameters.push_back(active);
  }
  help.active_signature = fitting.value_or(0);
  return help;
}

}  // namespace tensorls::queries
