#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>
#include <variant>

namespace tensorls::server {

using Json = nlohmann::json;

enum class ErrorCode : std::int32_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestFailed = -32803,
  ContentModified = -32801,
  RequestCancelled = -32800,
};

// Thrown by a handler to fail its request.
class RpcError : public std::runtime_error {
 public:
  RpcError(ErrorCode code, const std::string& message) : std::runtime_error(message), code(code) {}

  ErrorCode code;
};

// One request that was received. Unlike the client's ids, tickets are never reused.
enum class Ticket : std::uint64_t {};

// Gives every request exactly one response: later ones, as after a cancellation, are dropped.
class JsonRpc {
 public:
  struct Handlers {
    std::function<void(const std::string& method, const Json& params, Ticket)> request;
    std::function<void(const std::string& method, const Json& params)> notification;
    std::function<void(const std::string& body)> send;
  };

  explicit JsonRpc(Handlers handlers) : handlers_(std::move(handlers)) {}

  void receive(const std::string& body);
  // Runs a part of a request's work, and fails the request if that throws.
  void attempt(Ticket ticket, const std::function<void()>& work);
  void reply(Ticket ticket, Json result);
  void fail(Ticket ticket, ErrorCode code, const std::string& message);
  void fail_all(ErrorCode code, const std::string& message);
  void reject(ErrorCode code, const std::string& message);              // A message whose id is not known.
  void when_cancelled(Ticket ticket, std::function<void()> stop_work);  // Runs after the response.
  bool is_pending(Ticket ticket) const { return pending_.contains(ticket); }
  bool is_idle() const { return pending_.empty(); }

  void notify(const std::string& method, Json params);
  // `on_success` runs once the client has answered without an error.
  void request(const std::string& method, Json params, std::function<void()> on_success = {});

 private:
  using Id = std::variant<std::int64_t, std::string>;

  struct Pending {
    Id id;
    std::function<void()> stop_work;
  };

  void receive_response(const Json& message);
  void cancel(const Json& params);
  void receive_request(const Json& message, const Json& params);
  void receive_notification(const std::string& method, const Json& params);
  void respond(Ticket ticket, const char* key, Json value);
  void send(Json message);

  Handlers handlers_;
  std::map<Ticket, Pending> pending_;
  std::map<Id, std::function<void()>> awaited_;
  std::uint64_t received_count_ = 0;
  std::int64_t sent_count_ = 0;
};

}  // namespace tensorls::server
