#include "grammar/syntax_tree.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <unordered_map>

#include "grammar/characters.h"
#include "grammar/unit_lowering.h"

namespace tensorls {
namespace {

using namespace grammar;

// A bracket, a telling word, or a bare list such as `B, T, C`. A needless yes only costs time.
bool may_describe_shape_or_type(std::string_view comment) {
  for (const std::string_view sign : {"(", "[", "type:", "shape", "Shape", "tensorls", " x "}) {
    if (comment.find(sign) != std::string_view::npos) return true;
  }
  const auto commas = std::ranges::count(comment, ',');
  return commas > 0 && std::ranges::count(comment, ' ') <= commas + 1;
}

bool same_node(const Node& left, const Node& right) {
  const auto fields = [](const Node& node) {
    return std::tuple(node.kind, node.variant, node.flags, node.child_count, node.first_child, node.begin,
                      node.end, node.name, payload_of(node));
  };
  return fields(left) == fields(right);
}

class ParsedFile final : public SyntaxTree {
 public:
  ParsedFile(std::string path, std::string text) : path_(std::move(path)), source_(std::move(text)) {}

  const std::string& path() const override { return path_; }
  const SourceText& source() const override { return source_; }
  std::size_t body_count() const override { return slots_.size(); }
  std::span<const SyntaxError> errors() const override { return errors_; }
  std::span<const ByteRange> comments() const override { return outline_.comments; }

  const Body& body(std::size_t index) const override {
    Slot& slot = *slots_.at(index);
    if (on_demand_ && !slot.is_ready.load(std::memory_order_acquire)) make_ready(slot);
    return slot.body;
  }

  // Units whose text is unchanged are taken from `previous`, which may be null.
  void read_all(PhraseParser& parser, const ParsedFile* previous) {
    std::unordered_multimap<std::string_view, const Slot*> reusable;
    for (std::size_t index = 1; previous != nullptr && index < previous->slots_.size(); ++index) {
      const Slot& slot = *previous->slots_[index];
      reusable.emplace(previous->body_text(slot.plan), &slot);
    }
    read_top_level(parser, [&](Slot& slot) {
      const auto [first, last] = reusable.equal_range(body_text(slot.plan));
      const auto found =
          std::find_if(first, last, [&](const auto& old) { return may_reuse(*old.second, slot.plan); });
      if (found == last) return lower_body(slot, parser, errors_);
      slot.body.unit = found->second->body.unit;
      slot.is_generator = found->second->is_generator;
      slot.is_clean = true;
      reusable.erase(found);  // Facts are kept by node, so two bodies that read alike must not share any.
    });
    std::ranges::sort(errors_, {}, &SyntaxError::range);
    if (previous == nullptr) return;
    auto& top_level = slots_.front()->body.unit;
    const auto& old = previous->slots_.front()->body.unit;
    if (old->hash == top_level->hash && std::ranges::equal(old->nodes, top_level->nodes, same_node))
      top_level = old;
  }

  void read_on_demand() {
    on_demand_ = true;
    PhraseParser parser;
    read_top_level(parser, [&](Slot& slot) {
      // Only parsing tells whose `yield` it is.
      if (body_text(slot.plan).find("yield") != std::string_view::npos) lower_body(slot, parser, errors_);
    });
    errors_.clear();
  }

 private:
  struct Slot {
    UnitPlan plan;
    Body body;
    bool is_generator = false;
    bool is_clean = false;  // Lowered without an error.
    std::once_flag lowered;
    std::atomic<bool> is_ready = false;  // Quicker to ask than the flag.
  };

  [[gnu::noinline]] void make_ready(Slot& slot) const {
    std::call_once(slot.lowered, [&] {
      if (slot.body.unit) return;
      PhraseParser parser;
      std::vector<SyntaxError> ignored;
      lower_body(slot, parser, ignored);
    });
    slot.is_ready.store(true, std::memory_order_release);
  }

  Slot& add_slot(const UnitPlan& plan) {
    Slot& slot = *slots_.emplace_back(std::make_unique<Slot>());
    slot.plan = plan;
    slot.body = {this, nullptr, plan.suite.range.begin, static_cast<std::uint32_t>(slots_.size() - 1)};
    return slot;
  }

  template <typename OnBody>
  void read_top_level(PhraseParser& parser, const OnBody& on_body) {
    std::string_view text = source_.text();
    if (text.size() > kMaxFileBytes) {
      text = {};
      errors_.push_back({{0, 0},
                         "this file is larger than the limit of " + std::to_string(kMaxFileBytes >> 20) +
                             " MiB, and is not analysed",
                         true});
    }
    outline_ = scan_outline(text, path_.find(".ipynb") != std::string::npos && !path_.ends_with(".py"));
    const ByteRange whole{0, static_cast<std::uint32_t>(text.size())};
    Slot& top_level = add_slot({.suite = {whole, {0, static_cast<std::uint32_t>(outline_.lines.size())}}});
    const std::shared_ptr<Unit> unit =
        UnitLowering::lower(outline_, top_level.plan, parser, errors_, [&](const UnitPlan& plan) {
          Slot& slot = add_slot(plan);
          on_body(slot);
          return DeferredBody{slots_.size() - 1, slot.is_generator};
        }).unit;
    std::uint32_t begin = 0;
    for (std::size_t index = 1; index < slots_.size(); ++index) {
      hash_comments({begin, slots_[index]->plan.suite.range.begin}, *unit);
      begin = commented_range(slots_[index]->plan).end;
    }
    hash_comments({begin, whole.end}, *unit);
    top_level.body.unit = unit;
  }

  void lower_body(Slot& slot, PhraseParser& parser, std::vector<SyntaxError>& errors) const {
    const std::size_t error_count = errors.size();
    const LoweredUnit lowered = UnitLowering::lower(outline_, slot.plan, parser, errors);
    hash_comments(commented_range(slot.plan), *lowered.unit);
    slot.body.unit = lowered.unit;
    slot.is_generator = lowered.is_generator;
    slot.is_clean = errors.size() == error_count && error_count < kMaxErrors;
  }

  // A body with the comments before its first statement and beside its last.
  ByteRange commented_range(const UnitPlan& plan) const {
    return {plan.header_end, kLineBreaks.find(outline_.text, plan.suite.range.end)};
  }

  std::string_view body_text(const UnitPlan& plan) const {
    return slice(outline_.text, commented_range(plan));
  }

  static bool may_reuse(const Slot& old, const UnitPlan& plan) {
    const auto line_count = [](const UnitPlan& of) { return of.suite.lines.end - of.suite.lines.next; };
    return old.is_clean && old.plan.class_name == plan.class_name && old.plan.depth == plan.depth &&
           line_count(old.plan) == line_count(plan);
  }

  // A comment counts together with the statement that it stands beside or before.
  void hash_comments(ByteRange range, Unit& unit) const {
    const auto lines_before = [&](std::uint32_t offset) {
      return std::ranges::lower_bound(outline_.lines, offset, {},
                                      [](const Line& line) { return line.range.begin; });
    };
    const auto& all = outline_.comments;
    for (auto comment = std::ranges::lower_bound(all, range.begin, {}, &ByteRange::begin);
         comment != all.end() && comment->begin < range.end; ++comment) {
      const std::string_view text = slice(outline_.text, *comment);
      if (!may_describe_shape_or_type(text)) continue;
      const auto statement =
          static_cast<std::uint64_t>(lines_before(comment->begin) - lines_before(range.begin));
      unit.hash = mix_hash(mix_hash(unit.hash, statement), std::hash<std::string_view>{}(text));
    }
  }

  std::string path_;
  SourceText source_;
  Outline outline_;
  std::vector<SyntaxError> errors_;
  bool on_demand_ = false;
  std::vector<std::unique_ptr<Slot>>
      slots_;  // Once the file is read, a slot changes only under its once_flag.
};

}  // namespace

std::shared_ptr<const SyntaxTree> parse(std::string path, std::string text) {
  auto file = std::make_shared<ParsedFile>(std::move(path), std::move(text));
  PhraseParser parser;
  file->read_all(parser, nullptr);
  return file;
}

std::shared_ptr<const SyntaxTree> parse_on_demand(std::string path, std::string text) {
  auto file = std::make_shared<ParsedFile>(std::move(path), std::move(text));
  file->read_on_demand();
  return file;
}

struct IncrementalParser::State {
  std::string path;
  PhraseParser parser{true};
  std::shared_ptr<const ParsedFile> previous;
};

IncrementalParser::IncrementalParser(std::string path) : state_(std::make_unique<State>()) {
  state_->path = std::move(path);
}

IncrementalParser::~IncrementalParser() = default;

std::shared_ptr<const SyntaxTree> IncrementalParser::parse(std::string text) {
  auto file = std::make_shared<ParsedFile>(state_->path, std::move(text));
  file->read_all(state_->parser, state_->previous.get());
  state_->previous = file;
  return file;
}

}  // namespace tensorls
