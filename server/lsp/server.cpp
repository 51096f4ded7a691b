#include "server/lsp/server.h"

#include <array>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>

#include "server/lsp/connection.h"
#include "server/lsp/diagnostic_delivery.h"
#include "server/lsp/diagnostics.h"
#include "server/lsp/document_sync.h"
#include "server/lsp/framing.h"
#include "server/lsp/language_features.h"
#include "server/lsp/previews.h"
#include "server/lsp/progress.h"
#include "server/lsp/protocol_json.h"
#include "server/lsp/uri.h"
#include "server/system/disk.h"
#include "server/system/log.h"
#include "server/system/paths.h"

namespace tensorls::server {
namespace {

using lsp::list_member;
using lsp::member;

constexpr std::chrono::seconds kExitPatience(1);
constexpr int kWarningMessage = 2;

class Server {
 public:
  explicit Server(const ServerOptions& options)
      : options_(options),
        connection_(options.transport),
        rpc_({.request = std::bind_front(&Server::on_request, this),
              .notification = std::bind_front(&Server::on_notification, this),
              .send = [this](const std::string& body) { connection_.send(frame(body)); }}),
        session_({.post = std::bind_front(&Connection::post, &connection_),
                  .after = std::bind_front(&Connection::after, &connection_),
                  .analyzed = std::bind_front(&Server::on_analyzed, this),
                  .problem = std::bind_front(&Server::show_problem, this)}) {}

  int run() {
    if (options_.client_process_id) connection_.stop_when_process_ends(*options_.client_process_id);
    connection_.run(std::bind_front(&Server::on_input, this));
    connection_.drain([this] { return rpc_.is_idle(); }, kExitPatience);
    for (const auto& feature : features_) feature->on_exit();
    rpc_.fail_all(ErrorCode::RequestFailed, "the server is exiting");
    connection_.drain([] { return true; }, kExitPatience);
    return phase_ == Phase::ShutDown ? EXIT_SUCCESS : EXIT_FAILURE;
  }

 private:
  enum class Phase : std::uint8_t { Starting, Serving, ShutDown };

  void on_input(std::string_view bytes) {
    frames_.feed(bytes);
    try {
      while (!exiting_) {
        const std::optional<std::string> body = frames_.next();
        if (!body) return;
        rpc_.receive(*body);
      }
    } catch (const FramingError& error) {
      rpc_.reject(ErrorCode::ParseError, error.what());
    }
    connection_.stop();
  }

  void on_request(const std::string& method, const Json& params, Ticket ticket) {
    if (phase_ == Phase::ShutDown) throw RpcError(ErrorCode::InvalidRequest, "the server has shut down");
    if (method == "initialize") return rpc_.reply(ticket, initialize(params));
    if (phase_ == Phase::Starting)
      throw RpcError(ErrorCode::ServerNotInitialized, "`initialize` comes first");
    if (method == "shutdown") {
      phase_ = Phase::ShutDown;
      return rpc_.reply(ticket, nullptr);
    }
    if (method == "textDocument/diagnostic") return pull_diagnostics(params, ticket);
    if (method == "textDocument/codeAction") return offer_code_actions(params, ticket);
    for (const auto& feature : features_) {
      if (feature->on_request(method, params, ticket)) return;
    }
    throw RpcError(ErrorCode::MethodNotFound, "unknown method " + method);
  }

  void on_notification(const std::string& method, const Json& params) {
    if (method == "exit") exiting_ = true;
    if (phase_ != Phase::Serving) return;
    if (synchronize(session_, method, params, client_.unit)) {
      if (!method.ends_with("didChange")) delivery_.update();
    } else if (method == "initialized") {
      if (client_.watches_files) rpc_.request("client/registerCapability", lsp::file_watcher_registration());
    } else if (method == "workspace/didChangeWatchedFiles") {
      session_.files_changed(paths_of(list_member(params, {"changes"})));
    } else if (method == "workspace/didChangeWorkspaceFolders") {
      change_folders(params.at("event"));
    } else if (method == "workspace/didChangeConfiguration") {
      change_settings(member(params, {"settings", "tensorls"}));
    }
    for (const auto& feature : features_) feature->on_notification(method, params);
  }

  void on_analyzed(bool text_was_new) {
    if (phase_ != Phase::Serving) return;
    try {
      delivery_.update();
      for (const auto& feature : features_) feature->on_analyzed();
    } catch (const std::exception& error) {
      log_error(std::string("internal error while sending diagnostics: ") + error.what());
    }
    if (!text_was_new) refresh_inlay_hints();
  }

  Json initialize(const Json& params) {
    if (phase_ != Phase::Starting)
      throw RpcError(ErrorCode::InvalidRequest, "the server is initialized already");
    client_ = lsp::read_capabilities(params.at("capabilities"), member(params, {"initializationOptions"}));
    folders_ = paths_of(list_member(params, {"workspaceFolders"}));
    if (const Json& root = member(params, {"rootUri"}); folders_.empty() && root.is_string()) {
      if (auto path = path_of_uri(root.get<std::string>())) folders_.push_back(std::move(*path));
    }
    if (const Json& process_id = member(params, {"processId"}); process_id.is_number_integer()) {
      connection_.stop_when_process_ends(process_id.get<int>());
    }
    read_settings(member(params, {"initializationOptions"}));
    configure();
    phase_ = Phase::Serving;
    Json result = lsp::initialize_result(client_);
    for (const auto& feature : features_) feature->add_capabilities(result["capabilities"]);
    return result;
  }

  static std::vector<std::string> paths_of(const Json& uri_holders) {
    std::vector<std::string> paths;
    for (const Json& holder : uri_holders) {
      if (auto path = path_of_uri(lsp::read_uri(holder))) paths.push_back(std::move(*path));
    }
    return paths;
  }

  void change_folders(const Json& event) {
    const std::vector<std::string> added = paths_of(list_member(event, {"added"}));
    for (const std::string& folder : paths_of(list_member(event, {"removed"}))) std::erase(folders_, folder);
    folders_.insert(folders_.end(), added.begin(), added.end());
    configure();
  }

  void read_settings(const Json& json) {
    try {
      settings_ = lsp::read_settings(json, settings_);
    } catch (const std::exception& error) {
      show_problem(std::string("the editor's settings were not applied: ") + error.what());
    }
  }

  void change_settings(const Json& json) {
    const lsp::Settings before = settings_;
    read_settings(json);
    if (settings_.python != before.python || settings_.catalogs != before.catalogs) configure();
    if (settings_.inlay_hints != before.inlay_hints) refresh_inlay_hints();
  }

  void configure() {
    const std::string base = folders_.empty() ? current_folder() : folders_.front();
    ProjectOptions project = options_.project;
    if (settings_.python) project.python = python_choice_from(base, *settings_.python);
    for (const std::string& folder : settings_.catalogs) project.catalogs.push_back(join_path(base, folder));
    shown_problems_.clear();
    session_.configure(folders_, std::move(project));
  }

  void show_problem(const std::string& message) {
    if (!shown_problems_.insert(message).second) return;
    log_warning(message);
    rpc_.notify("window/showMessage", {{"type", kWarningMessage}, {"message", "tensorls: " + message}});
  }

  void refresh_inlay_hints() {
    if (client_.refreshes_inlay_hints) rpc_.request("workspace/inlayHint/refresh", nullptr);
  }

  static std::string uri_in(const Json& params) { return lsp::read_uri(params.at("textDocument")); }

  void pull_diagnostics(const Json& params, Ticket ticket) {
    const Json& given = member(params, {"previousResultId"});
    const std::string previous = given.is_null() ? "" : given.get<std::string>();
    context_.ask({.uri = uri_in(params),
                  .answer =
                      [this, previous, ticket](const OpenDocument& open, const Cell& cell) {
                        rpc_.reply(ticket, delivery_.pull(open, cell, previous));
                      },
                  .fallback = [] { return Json{{"kind", "full"}, {"items", Json::array()}}; },
                  .has_positions = false,
                  .is_ready =
                      [this](const FileReport& report, const Cell&) {
                        return report.extent >= Extent::Importers || client_.refreshes_diagnostics;
                      }},
                 ticket);
  }

  void offer_code_actions(const Json& params, Ticket ticket) {
    const lsp::Range range = lsp::read_range(params.at("range"));
    std::vector<std::string> kinds;
    for (const Json& kind : list_member(params, {"context", "only"})) kinds.push_back(kind);
    const auto answer = [this, range, kinds, ticket](const OpenDocument& open, const Cell& cell) {
      Json actions = DocumentDiagnostics(session_, open, client_.unit).quick_fixes(cell, range);
      for (const auto& feature : features_) feature->add_code_actions(open, cell, range, actions);
      std::erase_if(actions.get_ref<Json::array_t&>(), [&](const Json& action) {
        const std::string kind = action.value("kind", "") + ".";
        const auto covers = [&](const std::string& wanted) { return kind.starts_with(wanted + "."); };
        return !kinds.empty() && std::ranges::none_of(kinds, covers);
      });
      rpc_.reply(ticket, std::move(actions));
    };
    context_.ask({.uri = uri_in(params), .answer = answer}, ticket);
  }

  const ServerOptions& options_;
  Phase phase_ = Phase::Starting;
  bool exiting_ = false;
  lsp::ClientCapabilities client_;
  lsp::Settings settings_;
  std::vector<std::string> folders_;
  std::set<std::string> shown_problems_;
  FrameReader frames_;
  Connection connection_;
  JsonRpc rpc_;
  Session session_;
  DiagnosticDelivery delivery_{rpc_, session_, client_};
  Context context_{connection_, rpc_, session_, client_, settings_};
  std::array<std::unique_ptr<Feature>, 3> features_{make_language_features(context_), make_previews(context_),
                                                    make_analysis_progress(context_)};
};

}  // namespace

void run_language_server(const ServerOptions& options) {
  start_logging(options.log_file, options.log_level);
  Server server(options);
  std::_Exit(server.run());
}

}  // namespace tensorls::server
