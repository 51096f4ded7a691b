#include "server/lsp/previews.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "server/lsp/preview_answer.h"
#include "server/lsp/preview_syntax.h"
#include "server/lsp/preview_watches.h"
#include "server/lsp/protocol_json.h"
#include "server/text.h"

namespace tensorls::server {
namespace {

using lsp::member;
using Pin = PreviewWatches::Pin;

constexpr const char* kEvaluate = "tensorls.evaluate";
constexpr const char* kPin = "tensorls.pin";
constexpr const char* kUnpin = "tensorls.unpin";
constexpr const char* kCancel = "tensorls.cancel";
constexpr const char* kRestart = "tensorls.restartWorker";
constexpr const char* kActionKind = "source.preview";

Json command(const std::string& title, const char* name, const Json& argument) {
  return {{"title", title}, {"command", name}, {"arguments", Json::array({argument})}};
}

Json selection_json(const Cell& cell, const lsp::Range& range) {
  return {{"uri", cell.uri}, {"range", lsp::range_json(range)}};
}

bool has_code(const Selection& selection) {
  const lsp::Range lines = selection.client_range(ColumnUnit::Utf8);
  for (std::uint32_t line = lines.start.line; line <= lines.end.line; ++line) {
    const std::string_view text = trim_spaces(selection.text->slice(selection.text->line_range(line)));
    if (!text.empty() && !text.starts_with('#')) return true;
  }
  return false;
}

bool deserves_lens(const FunctionPlace& function, const FileReport& report, lsp::LensChoice choice) {
  const std::string_view name = function.name.text();
  const bool runs_model = function.is_method && (name == "forward" || name == "call" || name == "__call__");
  if (choice == lsp::LensChoice::Models ? !runs_model : name == "__init__") return false;
  const auto begin_of = [](const ExpressionFact& fact) { return fact.range.begin; };
  const auto first = std::ranges::lower_bound(report.expressions, function.statements.begin, {}, begin_of);
  const auto last = std::ranges::lower_bound(report.expressions, function.statements.end, {}, begin_of);
  return std::ranges::any_of(first, last, &ExpressionFact::concerns_tensors);
}

class Previews : public Feature {
 public:
  explicit Previews(Context& context) : context_(context) {
    context.observation = std::bind_front(&PreviewWatches::observation, &watches_);
  }

  void add_capabilities(Json& capabilities) const override {
    for (const char* name : {kEvaluate, kPin, kUnpin, kCancel, kRestart}) {
      capabilities["executeCommandProvider"]["commands"].push_back(name);
    }
    capabilities["executeCommandProvider"]["workDoneProgress"] = true;
    capabilities["codeLensProvider"] = {{"resolveProvider", false}};
    capabilities["codeActionProvider"]["codeActionKinds"].push_back(kActionKind);
  }

  bool on_request(const std::string& method, const Json& params, Ticket ticket) override {
    if (method == "workspace/executeCommand") {
      execute(params, ticket);
    } else if (method == "textDocument/codeLens") {
      offer_lenses(lsp::read_uri(params.at("textDocument")), ticket);
    } else {
      return false;
    }
    return true;
  }

  void on_notification(const std::string& method, const Json& params) override {
    if (method == "window/workDoneProgress/cancel") queue_.cancel_progress(params.at("token"));
    if (method.find("/did") != std::string::npos) watches_.on_change();
    if (method == "workspace/didChangeConfiguration") watches_.refresh_lenses();
  }

  void add_code_actions(const OpenDocument& /*open*/, const Cell& cell, const lsp::Range& range,
                        Json& actions) override {
    if (!context_.client.allows_evaluation) return;
    const auto offer = [&](const std::string& title, const char* name, const Json& argument) {
      actions.push_back(
          {{"title", title}, {"kind", kActionKind}, {"command", command(title, name, argument)}});
    };
    const Selection selection = select(cell, range, context_.client.unit);
    const Json argument = selection_json(cell, range);
    const auto is_here = [&](const Pin& pin) { return pin.selection.touches(selection); };
    if (has_code(selection)) offer("Evaluate and show the values", kEvaluate, argument);
    if (std::ranges::any_of(watches_.pins(), is_here)) {
      offer("Unpin", kUnpin, argument);
    } else if (has_code(selection)) {
      offer("Pin, to evaluate again after edits", kPin, argument);
    }
    if (!queue_.is_idle()) offer("Stop evaluating", kCancel, Json::object());
  }

  void on_exit() override {
    watches_.clear();
    queue_.end_worker();
  }

 private:
  void execute(const Json& params, Ticket ticket) {
    const auto name = params.at("command").get<std::string>();
    const Json& arguments = lsp::list_member(params, {"arguments"});
    const Json argument = arguments.empty() ? Json() : arguments.front();
    if (name == kEvaluate) return evaluate(runnable(argument), member(params, {"workDoneToken"}), ticket);
    Json result;
    if (name == kPin) {
      result["pin"] = watches_.pin(runnable(argument));
    } else if (name == kUnpin) {
      result["pins"] = unpin(argument);
    } else if (name == kCancel) {
      queue_.cancel_all();
    } else if (name == kRestart) {
      queue_.restart_worker();
    } else {
      throw RpcError(ErrorCode::InvalidParams, "unknown command " + name);
    }
    context_.rpc.reply(ticket, std::move(result));
  }

  // Every selection that runs comes through here.
  Selection runnable(const Json& argument) const {
    if (!context_.client.allows_evaluation) {
      throw RpcError(ErrorCode::RequestFailed, "evaluation is off: the editor does not trust this workspace");
    }
    return read_selection(context_, argument);
  }

  void evaluate(Selection selection, const Json& progress_token, Ticket ticket) {
    const auto done = [this, ticket](const Snapshot& snapshot, const Json& preview) {
      context_.rpc.reply(ticket, preview);
      announce_preview(context_, preview);
      watches_.remember(snapshot, preview);
    };
    const auto failed = [this, ticket](const RpcError& error) {
      context_.rpc.fail(ticket, error.code, error.what());
      announce_failure(context_, error);
    };
    const auto job = queue_.submit(std::make_shared<Snapshot>(context_.session, std::move(selection)),
                                   PreviewQueue::Priority::Asked, progress_token, {done, failed});
    context_.rpc.when_cancelled(ticket, [this, job] { queue_.cancel(job); });
  }

  std::vector<PinId> unpin(const Json& argument) {
    if (argument.contains("pin")) {
      return watches_.unpin([id = argument.at("pin").get<PinId>()](const Pin& pin) { return pin.id == id; });
    }
    if (!member(argument, {"range"}).is_null()) {
      const Selection selection = read_selection(context_, argument);
      return watches_.unpin([&](const Pin& pin) { return pin.selection.touches(selection); });
    }
    const std::string uri = argument.empty() ? "" : lsp::read_uri(argument);
    return watches_.unpin([&](const Pin& pin) { return uri.empty() || pin.selection.uri == uri; });
  }

  void offer_lenses(const std::string& uri, Ticket ticket) {
    if (!context_.client.allows_evaluation || context_.settings.code_lenses == lsp::LensChoice::Off) {
      return context_.rpc.reply(ticket, Json::array());
    }
    const auto answer = [this, ticket](const OpenDocument& open, const Cell& cell) {
      context_.rpc.reply(ticket, lenses(open, cell));
    };
    context_.ask({.uri = uri, .answer = answer, .has_positions = false}, ticket);
  }

  Json lenses(const OpenDocument& open, const Cell& cell) const {
    const ColumnUnit unit = context_.client.unit;
    Json lenses = Json::array();
    const auto add = [&](Position place, Json action) {
      lenses.push_back({{"range", lsp::range_json({place, place})}, {"command", std::move(action)}});
    };
    for (const FunctionPlace& function : outermost_functions(*open.report->file)) {
      if (!cell.holds(function.name_range.begin) || is_installed_path(open.path)) continue;
      if (!deserves_lens(function, *open.report, context_.settings.code_lenses)) continue;
      add(cell.range(function.name_range, unit).start,
          command("Preview", kEvaluate, selection_json(cell, cell.range(function.statements, unit))));
    }
    for (const Pin& pin : watches_.pins()) {
      if (pin.selection.uri != cell.uri) continue;
      const bool tells_result = !context_.client.shows_previews && !pin.summary.empty();
      add(pin.selection.client_range(unit).start,
          command(tells_result ? "Unpin (" + pin.summary + ")" : "Unpin", kUnpin, {{"pin", pin.id}}));
    }
    return lenses;
  }

  Context& context_;
  PreviewQueue queue_{context_};
  PreviewWatches watches_{context_, queue_};
};

}  // namespace

std::unique_ptr<Feature> make_previews(Context& context) { return std::make_unique<Previews>(context); }

}  // namespace tensorls::server
