// An input is what an editor writes. So that changes to a body need no new header, each line is also sent
// as a message of its own.
#include <map>
#include <nlohmann/json.hpp>

#include "analysis/rules/words.h"
#include "server/lsp/document.h"
#include "server/lsp/framing.h"
#include "server/lsp/json_rpc.h"
#include "server/lsp/protocol_json.h"
#include "server/system/log.h"
#include "tests/fuzz/target.h"

namespace tensorls::server {
namespace {

// The bodies, up to the first fault of framing.
std::vector<std::string> read_frames(std::string_view stream, std::size_t chunk_size) {
  FrameReader reader;
  std::vector<std::string> bodies;
  try {
    for (std::size_t start = 0; start < stream.size(); start += chunk_size) {
      reader.feed(stream.substr(start, chunk_size));
      while (auto body = reader.next()) bodies.push_back(std::move(*body));
    }
  } catch (const FramingError& error) {
    bodies.emplace_back(error.what());
  }
  return bodies;
}

// Reads parameters as the server does, but touches no file, and counts the responses that it owes.
class Conversation {
 public:
  void receive(const std::string& body) {
    const Json message = Json::parse(body, nullptr, false);
    const Json& id = lsp::member(message, {"id"});
    const bool is_response =
        !message.contains("method") && (message.contains("result") || message.contains("error"));
    const bool is_integer = id.is_number_integer() && id.dump() == std::to_string(id.get<std::int64_t>());
    if (!is_response && (id.is_string() || is_integer)) ++unanswered_[id.dump()];
    rpc_.receive(body);
  }

  void finish() {
    rpc_.fail_all(ErrorCode::RequestFailed, "exiting");
    for (const auto& [id, count] : unanswered_) abort_unless(count == 0, "not one response for the id " + id);
  }

 private:
  void on_request(const std::string& method, const Json& params, Ticket ticket) {
    if (method == "initialize") {
      const Json& options = lsp::member(params, {"initializationOptions"});
      unit_ = lsp::read_capabilities(params.at("capabilities"), options).unit;
      lsp::read_settings(options, {});
      rpc_.reply(ticket, nullptr);
    } else if (method == "textDocument/hover") {
      const std::uint32_t offset = cell_.offset(lsp::read_position(params.at("position")), unit_);
      abort_unless(cell_.holds(offset), "a position lies outside the document");
      rpc_.reply(ticket, lsp::Hover{cell_.range({0, offset}, unit_), cell_.text->text()});
    }  // Any other waits, to be cancelled or failed.
  }

  void on_notification(const std::string& /*method*/, const Json& params) {
    cell_.version = lsp::read_version(params.at("textDocument"));
    cell_.apply(lsp::read_changes(params.at("contentChanges")), unit_);
  }

  void on_sent(const std::string& body) {
    const Json response = Json::parse(body);
    abort_unless(response.contains("result") != response.contains("error"), "a malformed response: " + body);
    abort_unless(lsp::member(response, {"error", "code"}) != ErrorCode::InternalError, body);
    if (!response.at("id").is_null()) --unanswered_[response.at("id").dump()];
  }

  std::map<std::string, int> unanswered_;
  ColumnUnit unit_ = ColumnUnit::Utf16;
  Cell cell_{.text = std::make_shared<SourceText>("")};
  JsonRpc rpc_{{.request = std::bind_front(&Conversation::on_request, this),
                .notification = std::bind_front(&Conversation::on_notification, this),
                .send = std::bind_front(&Conversation::on_sent, this)}};
};

}  // namespace
}  // namespace tensorls::server

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tensorls;
  using namespace tensorls::server;
  [[maybe_unused]] static const bool is_quiet = (start_logging({}, "off"), true);
  const std::string_view stream = as_text(data, size);
  const std::vector<std::string> bodies = read_frames(stream, size);
  abort_unless(bodies == read_frames(stream, 1 + size % 16), "the messages depend on how the bytes arrive");
  Conversation conversation;
  for (const std::string& body : bodies) conversation.receive(body);
  for (const std::string_view line : rules::split_at(stream, '\n')) {
    for (const std::string& body : read_frames(frame(line), SIZE_MAX)) conversation.receive(body);
  }
  conversation.finish();
  return 0;
}
