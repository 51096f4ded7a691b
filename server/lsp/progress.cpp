#include "server/lsp/progress.h"

#include <nlohmann/json.hpp>

#include "server/system/paths.h"

namespace tensorls::server {
namespace {

constexpr std::chrono::seconds kNoticeable(1);

class AnalysisProgress : public Feature {
 public:
  explicit AnalysisProgress(Context& context) : context_(context) {}

  void on_notification(const std::string& /*method*/, const Json& /*params*/) override { update(); }

  void on_analyzed() override {
    if (spell_ && !spell_->has_value()) spell_.reset();  // Reports that keep coming make no noticeable wait.
    update();
  }

 private:
  std::string awaited_files() const {
    std::vector<std::string_view> names;
    for (const auto& [uri, open] : context_.session.documents()) {
      if (!open->is_current || open->report->extent != Extent::Everything)
        names.push_back(file_name(open->path));
    }
    if (names.size() > 1) return std::to_string(names.size()) + " files";
    return names.empty() ? "" : std::string(names.front());
  }

  void update() {
    if (!context_.client.shows_progress) return;
    if (awaited_files().empty()) return spell_.reset();
    if (spell_) return;
    spell_ = std::make_shared<std::optional<Progress>>();
    context_.connection.after(kNoticeable, [this, weak = std::weak_ptr(spell_)] {
      if (const auto spell = weak.lock()) {
        spell->emplace(context_, "Analysing", awaited_files(), Progress::Cancel::NotOffered, Json());
      }
    });
  }

  Context& context_;
  std::shared_ptr<std::optional<Progress>> spell_;  // Set while any document awaits analysis.
};

}  // namespace

struct Progress::State {
  JsonRpc& rpc;
  Json token;
  bool begun = false;
  bool ended = false;

  void send(Json value) { rpc.notify("$/progress", {{"token", token}, {"value", std::move(value)}}); }

  // The editor may confirm a token after the work has ended, and still expects both reports.
  void begin(const Json& value) {
    begun = true;
    send(value);
    if (ended) end();
  }

  void end() {
    ended = true;
    if (begun) send({{"kind", "end"}});
  }
};

Progress::Progress(Context& context, const std::string& title, const std::string& message, Cancel cancel,
                   const Json& client_token)
    : state_(std::make_shared<State>(State{context.rpc, client_token})) {
  const Json begin = {
      {"kind", "begin"}, {"title", title}, {"message", message}, {"cancellable", cancel == Cancel::Offered}};
  if (!client_token.is_null()) {
    state_->begin(begin);
  } else if (context.client.shows_progress) {
    static std::uint64_t token_count = 0;
    state_->token = "tensorls-" + std::to_string(++token_count);
    context.rpc.request("window/workDoneProgress/create", {{"token", state_->token}},
                        [state = state_, begin] { state->begin(begin); });
  }
}

Progress::~Progress() { state_->end(); }

void Progress::report(const std::string& message) {
  if (state_->begun) state_->send({{"kind", "report"}, {"message", message}});
}

bool Progress::has_token(const Json& token) const { return !token.is_null() && token == state_->token; }

std::unique_ptr<Feature> make_analysis_progress(Context& context) {
  return std::make_unique<AnalysisProgress>(context);
}

}  // namespace tensorls::server
