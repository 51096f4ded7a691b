#include "analysis/queries/hover_details.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "analysis/interpreter/scopes.h"
#include "analysis/modules/text_search.h"
#include "analysis/queries/documentation.h"
#include "analysis/queries/layers.h"
#include "analysis/queries/name_bindings.h"
#include "analysis/queries/signatures.h"

namespace tensorls::queries {
namespace {

constexpr std::size_t kMaxFlows = 3;
constexpr std::size_t kMaxCountedLayers = 64;
constexpr std::size_t kMaxSignatures = 6;

bool is_size(const ExpressionFact& fact) {
  return class_in(fact.type) == "int" || class_in(fact.type) == "Size";
}

bool may_be_layer(const ExpressionFact& fact) {
  return fact.concerns_tensors && !is_tensor(fact) && !is_size(fact) &&
         fact.type.find_first_of("[(") == std::string::npos;
}

bool is_callable(const ExpressionFact& fact) {
  return has_word("def function method lambda type", class_in(fact.type));
}

bool may_be_documented(const FileReport& report, const ExpressionFact& fact, const Cursor& at) {
  if (is_callable(fact) || fact.type == "module") return true;
  if (!at.is(NodeKind::Attribute)) return fact.type == "Unknown";
  const ExpressionFact* owner = fact_of(report, at[0].range());
  return owner != nullptr && (is_tensor(*owner) || (owner->type == "module" && !is_tensor(fact)));
}

std::optional<Cursor> named_by(const FileReport& report, const ExpressionFact& fact) {
  const Cursor at = Cursor::at(report.file, fact.range.end - 1);
  const Cursor named = at.parent().is(NodeKind::Alias) ? at.parent() : at;
  const bool is_name = named.is(NodeKind::Identifier) || named.is(NodeKind::Attribute) ||
                       named.is(NodeKind::Parameter) || named.is(NodeKind::Alias);
  return is_name && named.range() == fact.range ? std::optional(named) : std::nullopt;
}

// The call that the layer is named in, or else those of the same name in its class or scope.
Cursors calls_of(const Cursor& layer) {
  if (layer.parent().is(NodeKind::Call) && layer.index() == 0) return {layer.parent()};
  const std::optional<Cursor> type =
      layer.is(NodeKind::Attribute) ? class_of_receiver(layer[0]) : std::nullopt;
  const Cursors bindings = layer.is(NodeKind::Identifier) ? visible_bindings(layer, layer->name) : Cursors();
  const auto is_ours = [&](const Cursor& other) {
    return std::ranges::any_of(bindings, [&](const Cursor& each) { return &each.node() == &other.node(); });
  };
  Cursors calls;
  if (!type && bindings.empty()) return calls;
  type.value_or(Cursor(layer.file())).walk([&](const Cursor& each) {
    if (each.is(NodeKind::Call) && each.node()[0].name == layer->name && each[0].text() == layer.text() &&
        (type || std::ranges::any_of(visible_bindings(each[0], layer->name), is_ours)))
      calls.push_back(each);
    return calls.size() < kMaxFlows;
  });
  return calls;
}

std::string shape_in(const ExpressionFact& fact) {
  const bool is_plain = is_tensor(fact) && fact.type.find(" | ") == std::string::npos;
  const std::size_t end = fact.type.rfind(']');
  return !is_plain                  ? fact.type
         : end == std::string::npos ? std::string(class_in(fact.type))
                                    : fact.type.substr(0, end + 1);
}

std::string flow_of(const FileReport& report, const Cursor& call) {
  std::string inputs;
  for (const Node& argument : call->children().subspan(1)) {
    const ExpressionFact* fact =
        fact_of(report, call.range_of(argument.is(NodeKind::Keyword) ? argument[0] : argument));
    if (fact != nullptr && fact->concerns_tensors) inputs += (inputs.empty() ? "" : ", ") + shape_in(*fact);
  }
  const ExpressionFact* result = fact_of(report, call.range());
  return inputs.empty() || result == nullptr ? "" : inputs + " → " + shape_in(*result);
}

Value read_again(Run& run, const Node& name) {
  if (name.is(NodeKind::Identifier)) return load_name(run, name.name);
  return name.is(NodeKind::Attribute) ? find_attribute(run, read_again(run, name[0]), name.name)
                                      : unknown(run.world);
}

struct SeenLayers {
  std::set<const Object*> objects;
  std::vector<std::string> counts;
  bool is_exact = true;
  Cursors classes;
};

void see_layer(Inquiry& inquiry, Run& run, const Value& layer, SeenLayers& seen) {
  // Its own constructor has not yet made all of it.
  const Frame& frame = *run.frame;
  const bool is_unfinished = frame.function != nullptr &&
                             frame.function->function_info->place.node->name == "__init__"_name &&
                             frame.self.is(Kind::Object) && frame.self.object == layer.object;
  if (is_unfinished || seen.objects.size() == kMaxCountedLayers || !seen.objects.insert(layer.object).second)
    return;
  if (seen.classes.empty()) seen.classes = inquiry.declarations_of(run, layer.object->type);
  const ParameterCount count = summarize_layer(run, layer.object, nullptr).parameters;
  seen.is_exact = seen.is_exact && count.is_exact;
  if (std::ranges::count(seen.counts, count.text()) == 0) seen.counts.push_back(count.text());
}

void add_layer(Inquiry& inquiry, const FileReport& report, const Cursor& at, HoverDetails& details) {
  const auto look_at = [&](const Cursor& site, bool is_call) {
    return inquiry.gather<SeenLayers>(site, [&](Run& run, const Value& value, SeenLayers& seen) {
      const Value layer = is_call ? read_again(run, site.node()[0]) : value;
      if (is_layer(layer)) see_layer(inquiry, run, layer, seen);
      return is_layer(layer);
    });
  };
  std::optional<SeenLayers> seen = look_at(at, false);
  if (!seen) return;
  const Cursors calls = calls_of(at);
  // Some layers make their weights in their first call.
  if (!seen->is_exact && !calls.empty()) seen = look_at(calls.front(), true).value_or(*seen);
  if (seen->counts != std::vector<std::string>{"?"}) details.parameter_counts = seen->counts;
  for (const Cursor& call : calls) {
    const std::string flow = flow_of(report, call);
    if (!flow.empty() && std::ranges::count(details.flows, flow) == 0) details.flows.push_back(flow);
  }
  if (seen->classes.empty() || !inquiry.sources.is_installed(*seen->classes.front().file())) return;
  details.documentation = documentation_of(inquiry.sources, seen->classes);
  details.documentation.resize(std::min<std::size_t>(details.documentation.size(), 1));
}

void add_documentation(Inquiry& inquiry, const ExpressionFact& fact, const Cursor& at,
                       HoverDetails& details) {
  const Cursors found =
      at.is(NodeKind::Alias) ? inquiry.sources.through_import(at) : inquiry.declarations_of(at);
  if (found.empty() || found.front().file() == inquiry.file ||
      !inquiry.sources.is_installed(*found.front().file()))
    return;
  details.documentation = documentation_of(inquiry.sources, found);
  if (!is_callable(fact) && fact.type != "Unknown") return;
  const bool is_method = at.is(NodeKind::Attribute) && class_around(found.front());
  for (Signature& signature : signatures_of(inquiry.sources, found, bound_by(at).text(), is_method)) {
    if (details.signatures.size() < kMaxSignatures) details.signatures.push_back(std::move(signature.label));
  }
}

}  // namespace

bool has_details(const FileReport& report, const ExpressionFact& fact) {
  const std::optional<Cursor> at = named_by(report, fact);
  return at && (is_size(fact) || may_be_layer(fact) || may_be_documented(report, fact, *at));
}

HoverDetails details_of(Inquiry& inquiry, const FileReport& report, const ExpressionFact& fact) {
  HoverDetails details;
  const std::optional<Cursor> at = named_by(report, fact);
  if (!at) return details;
  if (is_size(fact)) details.origins = size_origins(inquiry, *at);
  // Being told that a size comes from where it stands is of no use.
  const auto line_of = [&](ByteRange range) {
    return report.file->source().position(range.begin, ColumnUnit::Utf8).line;
  };
  std::erase_if(details.origins, [&](const SizeOrigin& origin) {
    return origin.location.file == report.file && line_of(origin.location.range) == line_of(fact.range);
  });
  if (may_be_layer(fact)) add_layer(inquiry, report, *at, details);
  if (may_be_documented(report, fact, *at)) add_documentation(inquiry, fact, *at, details);
  return details;
}

bool is_constant_size(const FileReport& report, const ExpressionFact& fact) {
  constexpr std::string_view kPrefix = "int = ";
  if (!fact.type.starts_with(kPrefix) || !named_by(report, fact)) return false;
  std::int64_t number = -1;
  std::from_chars(fact.type.data() + kPrefix.size(), fact.type.data() + fact.type.size(), number);
  return std::ranges::any_of(report.bindings, [&](const Binding& binding) {
    return std::ranges::any_of(binding.values, [&](const TensorSummary& tensor) {
      return tensor.shape && std::ranges::count(*tensor.shape, AxisSize(number)) > 0;
    });
  });
}

}  // namespace tensorls::queries
