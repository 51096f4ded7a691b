#include "server/lsp/json_rpc.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>

#include "server/system/log.h"

namespace tensorls::server {
namespace {

Json error_object(ErrorCode code, const std::string& message) {
  return {{"code", static_cast<int>(code)}, {"message", message}};
}

std::optional<std::variant<std::int64_t, std::string>> id_of(const Json& message) {
  const auto id = message.find("id");
  if (id != message.end() && id->is_string()) return id->get<std::string>();
  if (id != message.end() && id->is_number_unsigned() && id->get<std::uint64_t>() > INT64_MAX) return {};
  if (id != message.end() && id->is_number_integer()) return id->get<std::int64_t>();
  return std::nullopt;
}

}  // namespace

void JsonRpc::receive(const std::string& body) {
  const Json message = Json::parse(body, nullptr, false);
  if (message.is_discarded()) return reject(ErrorCode::ParseError, "the message is not JSON in UTF-8");
  const auto method = message.find("method");
  if (method == message.end() && (message.contains("result") || message.contains("error"))) {
    return receive_response(message);
  }
  static const Json no_params = Json::object();
  const auto given = message.find("params");
  const Json& params = given == message.end() || given->is_null() ? no_params : *given;
  if (message.contains("id")) return receive_request(message, params);
  if (method == message.end() || !method->is_string()) {
    return reject(ErrorCode::InvalidRequest, "the message has no method");
  }
  receive_notification(method->get<std::string>(), params);
}

void JsonRpc::receive_response(const Json& message) {
  const std::optional<Id> id = id_of(message);
  if (!id) return;
  const auto awaited = awaited_.extract(*id);
  if (!awaited.empty() && !message.contains("error")) awaited.mapped()();
}

void JsonRpc::cancel(const Json& params) {
  const std::optional<Id> id = id_of(params);
  const auto request =
      std::ranges::find_if(pending_, [&](const auto& entry) { return entry.second.id == id; });
  if (request == pending_.end()) return;
  const std::function<void()> stop_work = std::move(request->second.stop_work);
  fail(request->first, ErrorCode::RequestCancelled, "cancelled");
  if (stop_work) stop_work();
}

void JsonRpc::when_cancelled(Ticket ticket, std::function<void()> stop_work) {
  if (const auto request = pending_.find(ticket); request != pending_.end()) {
    request->second.stop_work = std::move(stop_work);
  }
}

void JsonRpc::receive_request(const Json& message, const Json& params) {
  const std::optional<Id> id = id_of(message);
  if (!id) return reject(ErrorCode::InvalidRequest, "an id must be an integer or a string");
  const Ticket ticket{++received_count_};
  pending_.emplace(ticket, Pending{.id = *id});
  const auto method = message.find("method");
  if (method == message.end() || !method->is_string()) {
    return fail(ticket, ErrorCode::InvalidRequest, "the request has no method");
  }
  attempt(ticket, [&] { handlers_.request(method->get<std::string>(), params, ticket); });
}

void JsonRpc::receive_notification(const std::string& method, const Json& params) {
  if (method == "$/cancelRequest") return cancel(params);
  try {
    handlers_.notification(method, params);
  } catch (const std::exception& error) {
    log_error("dropped " + method + ": " + error.what());
  }
}

void JsonRpc::attempt(Ticket ticket, const std::function<void()>& work) {
  try {
    work();
  } catch (const RpcError& error) {
    fail(ticket, error.code, error.what());
  } catch (const Json::exception& error) {
    fail(ticket, ErrorCode::InvalidParams, error.what());
  } catch (const std::exception& error) {
    log_error(std::string("internal error in a request: ") + error.what());
    fail(ticket, ErrorCode::InternalError, error.what());
  }
}

void JsonRpc::reply(Ticket ticket, Json result) { respond(ticket, "result", std::move(result)); }

void JsonRpc::fail(Ticket ticket, ErrorCode code, const std::string& message) {
  respond(ticket, "error", error_object(code, message));
}

void JsonRpc::fail_all(ErrorCode code, const std::string& message) {
  while (!pending_.empty()) fail(pending_.begin()->first, code, message);
}

void JsonRpc::reject(ErrorCode code, const std::string& message) {
  log_error(message);
  send({{"id", nullptr}, {"error", error_object(code, message)}});
}

void JsonRpc::notify(const std::string& method, Json params) {
  send({{"method", method}, {"params", std::move(params)}});
}

void JsonRpc::request(const std::string& method, Json params, std::function<void()> on_success) {
  Json message = {{"id", ++sent_count_}, {"method", method}};
  if (on_success) awaited_.emplace(sent_count_, std::move(on_success));
  if (!params.is_null()) message["params"] = std::move(params);
  send(std::move(message));
}

void JsonRpc::respond(Ticket ticket, const char* key, Json value) {
  const auto request = pending_.extract(ticket);
  if (request.empty()) return;
  Json message;
  std::visit([&](const auto& id) { message["id"] = id; }, request.mapped().id);
  message[key] = std::move(value);
  send(std::move(message));
}

void JsonRpc::send(Json message) {
  message["jsonrpc"] = "2.0";
  handlers_.send(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace tensorls::server
