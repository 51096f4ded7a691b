#include "server/lsp/language_features.h"

#include <nlohmann/json.hpp>

#include "server/lsp/hover.h"
#include "server/lsp/inlay_hints.h"
#include "server/lsp/protocol_json.h"

namespace tensorls::server {
namespace {

std::string uri_in(const Json& params) { return lsp::read_uri(params.at("textDocument")); }

class LanguageFeatures : public Feature {
 public:
  explicit LanguageFeatures(Context& context) : context_(context) {}

  void add_capabilities(Json& /*capabilities*/) const override {}

  bool on_request(const std::string& method, const Json& params, Ticket ticket) override {
    if (method == "textDocument/hover") {
      hover(params, ticket);
    } else if (method == "textDocument/inlayHint") {
      hint(params, ticket);
    } else {
      return false;
    }
    return true;
  }

  void add_code_actions(const OpenDocument& /*open*/, const Cell& /*cell*/, const lsp::Range& /*range*/,
                        Json& /*actions*/) override {}

 private:
  void hover(const Json& params, Ticket ticket) {
    const Position position = lsp::read_position(params.at("position"));
    const auto answer = [this, position, ticket](const OpenDocument& open, const Cell& cell) {
      const auto hover = hover_at(open, cell, position, context_.client, context_.settings);
      context_.rpc.reply(ticket, hover ? Json(*hover) : Json());
    };
    const auto is_ready = [this, position](const FileReport& report, const Cell& cell) {
      return report.expression_at(cell.offset(position, context_.client.unit)) != nullptr;
    };
    context_.ask({.uri = uri_in(params), .answer = answer, .is_ready = is_ready}, ticket);
  }

  void hint(const Json& params, Ticket ticket) {
    const lsp::Range range = lsp::read_range(params.at("range"));
    const auto answer = [this, range, ticket](const OpenDocument& open, const Cell& cell) {
      context_.rpc.reply(ticket,
                         inlay_hints(open, cell, range, context_.client.unit, context_.settings.inlay_hints));
    };
    context_.ask({.uri = uri_in(params), .answer = answer}, ticket);
  }

  Context& context_;
};

}  // namespace

std::unique_ptr<Feature> make_language_features(Context& context) {
  return std::make_unique<LanguageFeatures>(context);
}

}  // namespace tensorls::server
