#include "server/lsp/previews.h"

namespace tensorls::server {
namespace {

class Previews : public Feature {
 public:
  void add_capabilities(Json& /*capabilities*/) const override {}
  bool on_request(const std::string& /*method*/, const Json& /*params*/, Ticket /*ticket*/) override {
    return false;
  }
  void add_code_actions(const OpenDocument& /*open*/, const Cell& /*cell*/, const lsp::Range& /*range*/,
                        Json& /*actions*/) override {}
};

}  // namespace

std::unique_ptr<Feature> make_previews(Context& context) {
  context.observation = [](const OpenDocument&, const ExpressionFact&) { return std::string(); };
  return std::make_unique<Previews>();
}

}  // namespace tensorls::server
