#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

#include "server/lsp/preview_queue.h"

namespace tensorls::server {

enum class PinId : std::int64_t {};

// The selections that are followed through edits. When what one depends on changes, a pin is evaluated
// again, and any other is forgotten along with what it observed.
class PreviewWatches {
 public:
  struct Pin {
    PinId id;
    const Selection& selection;
    const std::string& summary;  // Of its last preview, if any.
  };

  PreviewWatches(Context& context, PreviewQueue& queue);
  ~PreviewWatches();

  PinId pin(Selection selection);
  std::vector<PinId> unpin(const std::function<bool(const Pin&)>& is_wanted);
  std::vector<Pin> pins() const;

  void remember(const Snapshot& snapshot, const Json& preview);
  std::string observation(const OpenDocument& open, const ExpressionFact& fact) const;

  // Call when a text, a file or a setting may have changed.
  void on_change();
  void clear();
  void refresh_lenses();

 private:
  struct Watch;
  struct Check;

  bool follow(Watch& watch);
  void remove(const std::shared_ptr<Watch>& watch);
  void check_after(std::chrono::milliseconds pause);
  void check_all();
  void conclude(const Check& check);
  void evaluate(const std::shared_ptr<Watch>& watch, const Check& check);
  void record(Watch& watch, const Snapshot& snapshot, const Json& preview);
  void fail(Watch& watch, const RpcError& error);
  void notify(const Watch& watch, const char* state, Json details);

  Context& context_;
  PreviewQueue& queue_;
  std::vector<std::shared_ptr<Watch>> watches_;  // Oldest first.
  std::stop_source checking_;
  std::int64_t pin_count_ = 0;
};

}  // namespace tensorls::server
