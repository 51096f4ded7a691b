#include "server/lsp/preview_observation.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "server/lsp/preview_syntax.h"
#include "server/lsp/protocol_json.h"

namespace tensorls::server {
namespace {

bool lacks_shape(const ExpressionFact& fact) {
  const auto holds = [&](const char* mark) { return fact.type.find(mark) != std::string::npos; };
  return holds("Unknown") || (fact.concerns_tensors && (holds("?") || holds("...") || !holds("[")));
}

std::string circumstances_of(const Json& preview) {
  if (preview.at("invented").empty()) return "";
  std::string sizes;
  for (const auto& size : preview.at("sizes").items()) {
    sizes += (sizes.empty() ? "" : ", ") + size.key() + "=" + size.value().dump();
  }
  return " with invented inputs" + (sizes.empty() ? "" : " (" + sizes + ")");
}

}  // namespace

Observation::Observation(const Plan& plan, const Json& preview)
    : is_expression_(plan.is_expression), circumstances_(circumstances_of(preview)) {
  for (const Json& value : preview.at("values")) texts_[value.at("name")] = value.at("text");
}

std::string Observation::note(const SyntaxTree& file, ByteRange selection, const ExpressionFact& fact) const {
  if (!lacks_shape(fact)) return "";
  const SourceText& source = file.source();
  const auto seen = is_expression_ ? texts_.begin() : texts_.find(std::string(source.slice(fact.range)));
  if (seen == texts_.end()) return "";
  if (is_expression_ ? fact.range != selection : !holds_selected_value(file, selection, fact.range))
    return "";
  std::string text = seen->second;
  std::ranges::replace(text, '`', '\'');  // It would end the code span.
  return "Observed" + circumstances_ + ": `" + text + "`";
}

}  // namespace tensorls::server
