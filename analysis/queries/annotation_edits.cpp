#include "analysis/queries/annotation_edits.h"

#include <algorithm>

#include "analysis/interpreter/contracts.h"
#include "analysis/modules/text_search.h"
#include "analysis/queries/shape_contract.h"
#include "grammar/token.h"

namespace tensorls::queries {
namespace {

using grammar::Token;
using grammar::TokenKind;

// `Tensor`, `torch.LongTensor` or `Optional[np.ndarray]` say nothing that a shaped annotation does not.
bool is_replaceable(const Node& annotation) {
  if (const Node* inner = optional_of(annotation)) return is_replaceable(*inner);
  const bool is_name = annotation.is(NodeKind::Identifier) || annotation.is(NodeKind::Attribute);
  return !annotation.present() ||
         (is_name && has_word("Tensor FloatTensor LongTensor IntTensor BoolTensor Array ndarray",
                              annotation.name.text()));
}

bool is_replaceable_tuple(const Node& annotation, std::size_t count) {
  return !annotation.present() ||
         (annotation.is(NodeKind::Subscript) &&
          (annotation[0].name == "tuple"_name || annotation[0].name == "Tuple"_name) &&
          annotation[1].is(NodeKind::Tuple) && annotation[1].child_count == count &&
          std::ranges::all_of(annotation[1].children(), is_replaceable));
}

class Annotator {
 public:
  explicit Annotator(const Cursor& function) : function_(function), imports_(function) {
    grammar::tokenize(function.file()->source().text(),
                      {function[0].range().end, function.block().range().begin}, heading_);
  }

  std::vector<TextEdit> write(const ShapeContract& contract) {
    for (std::size_t index = 0; index < contract.parameters.size(); ++index)
      write_parameter(function_[2][index], contract.parameters[index]);
    // The result's shape holds only for the parameters' shapes.
    if (edits_.empty()) return {};
    if (std::cmp_equal(edits_.size(), std::ranges::count_if(contract.parameters, &AnnotatedArray::array)))
      write_result(contract);
    std::ranges::move(imports_.edits(), std::back_inserter(edits_));
    std::ranges::stable_sort(edits_, {}, &TextEdit::range);
    return edits_;
  }

 private:
  std::optional<std::string> spell(const AnnotatedArray& written, const Node& old_annotation) {
    if (written.array == nullptr || !imports_.uses_package(written.array->package)) return std::nullopt;
    const auto array = imports_.spell(written.array->package, written.array->name, false);
    const auto family = array ? imports_.spell("jaxtyping", written.family, true) : std::nullopt;
    if (!array || !family) return std::nullopt;
    const bool adds_none = written.may_be_none && optional_of(old_annotation) == nullptr;
    return *family + "[" + *array + ", \"" + written.axes + "\"]" + (adds_none ? " | None" : "");
  }

  void replace(const Node& annotation, const std::string& text) {
    const Node* inner = optional_of(annotation);
    edits_.push_back({function_.range_of(inner != nullptr ? *inner : annotation), text});
  }

  void write_parameter(const Cursor& parameter, const AnnotatedArray& written) {
    const Node& annotation = parameter.node()[0];
    const std::optional<std::string> text =
        is_replaceable(annotation) ? spell(written, annotation) : std::nullopt;
    if (!text) return;
    if (annotation.present()) return replace(annotation, *text);
    const std::uint32_t end = parameter.range().end;
    const auto next =
        std::ranges::find_if(heading_, [&](const Token& token) { return token.range.begin >= end; });
    const bool is_tight =
        heading_.end() - next > 1 && next->is(TokenKind::Equals) && std::next(next)->range.begin == end + 1;
    edits_.push_back({{end, is_tight ? end + 1 : end}, ": " + *text + (is_tight ? " = " : "")});
  }

  void write_result(const ShapeContract& contract) {
    const Node& annotation = function_.node()[3];
    const bool is_free = contract.returns_tuple ? is_replaceable_tuple(annotation, contract.results.size())
                                                : is_replaceable(annotation);
    if (!is_free || contract.results.empty() || function_->has(Node::kGenerator)) return;
    std::string text;
    for (const AnnotatedArray& written : contract.results) {
      const std::optional<std::string> item = spell(written, annotation);
      if (!item) return;
      text += (text.empty() ? "" : ", ") + *item;
    }
    if (contract.returns_tuple) text = "tuple[" + text + "]";
    if (annotation.present()) return replace(annotation, text);
    // Type parameters in square brackets may come before the round ones.
    std::size_t close = grammar::find_closing(heading_, 0);
    if (close + 1 < heading_.size() && heading_[close + 1].is(TokenKind::Open))
      close = grammar::find_closing(heading_, close + 1);
    if (close < heading_.size())
      edits_.push_back({{heading_[close].range.end, heading_[close].range.end}, " -> " + text});
  }

  const Cursor& function_;
  ImportEdits imports_;
  std::vector<Token> heading_;  // After the name.
  std::vector<TextEdit> edits_;
};

// A caller that no hover shows may still contradict the annotations.
bool adds_diagnostic(Inquiry& inquiry, const std::vector<TextEdit>& edits) {
  std::string text = inquiry.file->source().text();
  for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit)
    text.replace(edit->range.begin, edit->range.end - edit->range.begin, edit->text);
  const auto before = inquiry.workspace.analyze(inquiry.file, Detail::Diagnostics, inquiry.cancel);
  const auto after =
      inquiry.workspace.analyze(parse(inquiry.file->path(), text), Detail::Diagnostics, inquiry.cancel);
  return !before || !after || std::ranges::any_of(after->diagnostics, [&](const Diagnostic& each) {
    return std::ranges::count(after->diagnostics, each.rule, &Diagnostic::rule) >
           std::ranges::count(before->diagnostics, each.rule, &Diagnostic::rule);
  });
}

}  // namespace

std::optional<Cursor> function_to_annotate(const FileReport& report, std::uint32_t offset) {
  const std::optional<Cursor> function = Cursor::near(report.file, offset).enclosing(NodeKind::FunctionDef);
  if (!function || offset >= function->block().range().begin ||
      function->parent().enclosing(NodeKind::FunctionDef))
    return std::nullopt;
  const bool takes_tensor = std::ranges::any_of(function->node()[2].children(), [&](const Node& parameter) {
    const ExpressionFact* fact = fact_of(report, function->range_of(parameter));
    const bool is_shaped =
        fact != nullptr && (fact->type.find('[') != std::string::npos || !fact->instances.empty());
    return is_shaped && is_tensor(*fact) && is_replaceable(parameter[0]);
  });
  const bool is_wanted =
      takes_tensor && !declares_contract(function->node()) && (*function)->name != "__init__"_name;
  return is_wanted && !is_scripted(report, *function) ? function : std::nullopt;
}

std::vector<TextEdit> annotation_edits(Inquiry& inquiry, const Cursor& function) {
  const std::optional<ShapeContract> contract = infer_contract(inquiry, function);
  std::vector<TextEdit> edits = contract ? Annotator(function).write(*contract) : std::vector<TextEdit>();
  if (!edits.empty() && adds_diagnostic(inquiry, edits)) edits.clear();
  return edits;
}

}  // namespace tensorls::queries
