#include <algorithm>
#include <array>

#include "server/cli/summary_output.h"
#include "server/system/process.h"

namespace tensorls::server {
namespace {

using queries::LayerSummary;
using Row = std::array<std::string, 5>;  // Layer, type, output, parameters and a remark.

constexpr std::size_t kCountColumn = 3;
constexpr std::size_t kTensorsShown = 3;
constexpr std::size_t kWidestColumn = 56;  // A longer cell pushes only its own row out of line.

std::string shape_text(const TensorSummary& tensor) {
  if (!tensor.shape) return "[...]";
  std::string text;
  for (const AxisSize& size : *tensor.shape) {
    const auto* number = std::get_if<std::int64_t>(&size);
    const auto* expression = std::get_if<std::string>(&size);
    text += (text.empty() ? "" : ", ") + (number != nullptr       ? std::to_string(*number)
                                          : expression != nullptr ? *expression
                                                                  : "?");
  }
  return "[" + text + "]";
}

std::string shapes_text(const std::vector<TensorSummary>& tensors) {
  std::string text;
  for (std::size_t index = 0; index < std::min(tensors.size(), kTensorsShown); ++index)
    text += (index == 0 ? "" : ", ") + shape_text(tensors[index]);
  return tensors.empty() ? "?" : tensors.size() > kTensorsShown ? text + ", ..." : text;
}

// Layers in a row that would read the same are written once.
std::vector<Row> rows_of(const std::vector<LayerSummary>& layers, std::size_t indent) {
  std::vector<Row> rows;
  std::vector<Row> previous;  // The rows of the last layer, without its name.
  std::size_t first = 0;      // Of the layers like it, and
  std::size_t first_row = 0;  // that layer's row.
  for (std::size_t index = 0; index < layers.size(); ++index) {
    const LayerSummary& layer = layers[index];
    std::vector<Row> own = rows_of(layer.layers, indent + 2);
    own.insert(own.begin(), {"", layer.type, layer.is_called ? shapes_text(layer.outputs) : "",
                             layer.parameters.text(), layer.is_shared ? "shared" : ""});
    const bool is_numbered = !layer.name.empty() && layer.name.back() >= '0' && layer.name.back() <= '9';
    if (is_numbered && !layer.layers.empty() && own == previous) {
      rows[first_row][0] = std::string(indent, ' ') + layers[first].name + " to " + layer.name;
      rows[first_row][1] = std::to_string(index - first + 1) + " x " + layer.type;
      rows[first_row][4] = "each";
      continue;
    }
    previous = own;
    first = index;
    first_row = rows.size();
    own[0][0] = std::string(indent, ' ') + layer.name;
    rows.insert(rows.end(), own.begin(), own.end());
  }
  return rows;
}

std::string table(std::vector<Row> rows, const Painter& paint) {
  std::array<std::size_t, std::tuple_size_v<Row>> widths{};
  for (Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = printable(row[column]);
      if (const std::size_t width = display_width(row[column]); width <= kWidestColumn)
        widths[column] = std::max(widths[column], width);
    }
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - std::min(widths[column], display_width(row[column])), ' ');
      line += (column == kCountColumn ? padding + row[column] : row[column] + padding) + "  ";
    }
    line.resize(line.find_last_not_of(' ') + 1);
    text += (&row == &rows.front() || &row == &rows.back() ? paint(Style::Bold, line) : line) + "\n";
  }
  return text;
}

std::string model_text(const queries::ModelSummary& model, const Places& places, const Painter& paint) {
  const LayerSummary& root = model.root;
  std::string text = paint(Style::Cyan, root.name == root.type ? root.type : root.name + ": " + root.type) +
                     "  " + paint(Style::Faint, places.label(model.location)) + "\n";
  if (model.has_invented_arguments)
    text += "Nothing builds it, so it has its defaults, and a symbol for any other size.\n";
  if (root.is_called)
    text += (model.has_invented_inputs ? "Invented input: " : "Input: ") +
            printable(shapes_text(root.inputs)) + "\n";
  std::vector<Row> rows = rows_of(root.layers, 0);
  rows.insert(rows.begin(), {"Layer", "Type", "Output", "Parameters", ""});
  rows.push_back(
      {"Total", root.type, root.is_called ? shapes_text(root.outputs) : "", root.parameters.text(), ""});
  return text + "\n" + table(std::move(rows), paint);
}

}  // namespace

std::string summary_text(const std::vector<queries::ModelSummary>& models, const Places& places,
                         const Painter& paint) {
  std::string text;
  for (const queries::ModelSummary& model : models)
    text += (text.empty() ? "" : "\n") + model_text(model, places, paint);
  return models.empty() ? "No models found.\n" : text;
}

}  // namespace tensorls::server
