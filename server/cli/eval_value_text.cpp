#include "server/cli/eval_value_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <vector>

#include "server/system/process.h"

namespace tensorls::server {
namespace {

using Json = nlohmann::json;
using Color = std::array<int, 3>;

constexpr int kDigits = 4;
constexpr std::size_t kHexDigitsPerColor = 6;
constexpr std::size_t kWidestDoubledImage = 24;

std::string element_text(const Json& element) {
  if (element.is_string()) return element;
  if (element.is_boolean()) return element ? "True" : "False";
  return element.is_number_float() ? number_text(element, kDigits) : element.dump();
}

std::string padding(std::string_view text, std::size_t width) {
  return std::string(width - std::min(width, display_width(text)), ' ');
}

std::string statistics_text(const Json& value, const Painter& paint) {
  std::string text;
  for (const char* name : {"min", "max", "mean", "std"}) {
    if (!value.contains(name) || value.at(name).is_null()) continue;
    text += "  " + paint(Style::Faint, name) + " " + element_text(value.at(name));
  }
  for (const auto& [key, word] : {std::pair{"nan", " NaN"}, std::pair{"inf", " Inf"}}) {
    if (value.contains(key) && value.at(key) != 0)
      text += "  " + paint(Style::Red, value.at(key).dump() + word);
  }
  return text;
}

std::string histogram_text(const Json& histogram, const Painter& paint) {
  static constexpr std::array kBars = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const std::vector<double> counts = histogram.at("counts");
  if (counts.size() < 2) return {};
  const double tallest = std::max(1.0, std::ranges::max(counts));
  std::string bars;
  for (const double count : counts) {
    bars +=
        kBars.at(static_cast<std::size_t>(std::ceil(std::max(0.0, count) / tallest * (kBars.size() - 1))));
  }
  return "  " + paint(Style::Faint, element_text(histogram.at("min"))) + " " + paint(Style::Blue, bars) +
         " " + paint(Style::Faint, element_text(histogram.at("max"))) + "\n";
}

std::string corner_text(const Json& corner, const Painter& paint) {
  std::vector<std::size_t> widths;
  for (const Json& row : corner.at("rows")) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], display_width(element_text(row[column])));
    }
  }
  std::string text;
  for (const Json& row : corner.at("rows")) {
    text += "  ";
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string element = element_text(row[column]);
      const bool is_finite = element != "nan" && element != "inf" && element != "-inf";
      text += "  " + padding(element, widths[column]) + paint(is_finite ? Style::Plain : Style::Red, element);
    }
    text += corner.value("more_columns", false) ? "  …\n" : "\n";
  }
  if (corner.value("more_rows", false) && !widths.empty()) text += "    " + padding("⋮", widths[0]) + "⋮\n";
  return text;
}

Color color_at(std::string_view row, std::size_t column) {
  Color color{};
  for (std::size_t channel = 0; channel < color.size(); ++channel) {
    const std::string_view digits =
        row.substr(std::min(row.size(), column * kHexDigitsPerColor + 2 * channel), 2);
    std::from_chars(digits.data(), digits.data() + digits.size(), color[channel], 16);
  }
  return color;
}

std::string color_code(const char* layer, const Color& color) {
  std::string code = std::string("\x1B[") + layer + ";2";
  for (const int channel : color) code += ";" + std::to_string(channel);
  return code + "m";
}

const char* shade(const Color& color) {
  static constexpr std::array kShades = {" ", "░", "▒", "▓", "█"};
  const int brightness = std::clamp((3 * color[0] + 6 * color[1] + color[2]) / 10, 0, 255);
  return kShades[brightness * kShades.size() / 256];
}

// A character is twice as tall as wide. A small image takes two for each pixel. In a larger one a character
// is two pixels, of which only the upper can be shown without colour.
std::string thumbnail_text(const std::vector<std::string>& rows, bool colored) {
  const std::size_t width = rows.empty() ? 0 : rows.front().size() / kHexDigitsPerColor;
  const bool doubled = width <= kWidestDoubledImage && rows.size() <= kWidestDoubledImage / 2;
  std::string text;
  for (std::size_t row = 0; row < rows.size(); row += doubled ? 1 : 2) {
    text += "    ";
    for (std::size_t column = 0; column < width; ++column) {
      const Color color = color_at(rows[row], column);
      const bool has_lower = colored && !doubled && row + 1 < rows.size();
      if (colored) text += color_code("38", color);
      if (has_lower) text += color_code("48", color_at(rows[row + 1], column));
      const char* glyph = !colored ? shade(color) : doubled ? "█" : "▀";
      text += doubled ? std::string(glyph) + glyph : glyph;
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += colored ? "\x1B[0m\n" : "\n";
  }
  return text;
}

std::string image_text(const Json& image, const std::string& name, const Painter& paint) {
  const std::string caption = name + image.value("slice", "") + " as a " +
                              (image.at("kind") == "picture" ? "picture" : "heat map") + ", from " +
                              element_text(image.at("min")) + " (dark) to " + element_text(image.at("max"));
  const bool colored = !paint(Style::Bold, "").empty();
  return "  " + paint(Style::Faint, caption) + "\n" + thumbnail_text(image.at("thumbnail"), colored);
}

std::string data_text(const Json& value, const Painter& paint) {
  const std::string name = value.value("name", "");
  std::string text;
  if (!value.contains("corner")) return text;
  const Json& corner = value.at("corner");
  if (value.contains("slice")) text += "  " + paint(Style::Faint, name + corner.value("slice", "")) + "\n";
  text += corner_text(corner, paint);
  const bool shows_all = !corner.value("more_rows", false) && !corner.value("more_columns", false);
  if (value.contains("image") && !shows_all && value.at("image").at("min") != value.at("image").at("max")) {
    text += image_text(value.at("image"), name, paint);
  }
  return text;
}

std::string note_text(const Json& value, const Painter& paint) {
  return value.contains("note") ? "  " + paint(Style::Yellow, value.value("note", "")) : "";
}

bool is_scalar(const Json& value) {
  return value.contains("corner") && value.at("shape").empty() && !value.contains("note");
}

std::string scalar_text(const Json& value, const Painter& paint) {
  const Json& element = value.at("corner").at("rows").at(0).at(0);
  return " = " +
         paint(Style::Plain, element.is_number_float() ? number_text(element, 7) : element_text(element));
}

struct ItemRow {
  const Json* item = nullptr;  // Null for a row that says how many are left out.
  std::size_t left_out = 0;
};

void list_items(const Json& owner, std::vector<ItemRow>& rows) {
  const Json& items = owner.at("items");
  for (const Json& item : items) {
    const bool has_items = item.contains("items") && !item.at("items").empty();
    if (!has_items || item.at("kind") == "module") rows.push_back({&item});
    if (has_items) list_items(item, rows);
  }
  if (const std::size_t length = owner.at("length"); length > items.size()) {
    rows.push_back({.left_out = length - items.size()});
  }
}

std::string items_text(const Json& owner, const Painter& paint) {
  std::vector<ItemRow> rows;
  list_items(owner, rows);
  std::size_t name_width = 0;
  std::size_t text_width = 0;
  for (const ItemRow& row : rows) {
    if (row.item == nullptr) continue;
    name_width = std::max(name_width, display_width(row.item->value("name", "")));
    if (row.item->contains("nan"))
      text_width = std::max(text_width, display_width(row.item->value("text", "")));
  }
  std::string text;
  for (const auto& [item, left_out] : rows) {
    if (item == nullptr) {
      text += "  " + paint(Style::Faint, "… and " + std::to_string(left_out) + " more") + "\n";
      continue;
    }
    const std::string name = item->value("name", "");
    const std::string summary = item->value("text", "");
    const std::string statistics = statistics_text(*item, paint);
    text += "  " + paint(Style::Plain, name) + padding(name, name_width + 2) + paint(Style::Cyan, summary);
    if (is_scalar(*item)) {
      text += scalar_text(*item, paint) + "\n";
      continue;
    }
    if (!statistics.empty()) text += padding(summary, text_width) + statistics;
    text += note_text(*item, paint) + "\n" + data_text(*item, paint);
  }
  return text;
}

}  // namespace

std::string number_text(double number, int digits) {
  std::array<char, 32> buffer{};
  const auto end =
      std::to_chars(buffer.begin(), buffer.end(), number, std::chars_format::general, digits).ptr;
  return {buffer.begin(), end};
}

std::string bytes_text(double bytes) {
  static constexpr std::array kUnits = {" B", " KiB", " MiB", " GiB", " TiB", " PiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;
  return number_text(bytes, bytes < 999.5 ? 3 : 4) + kUnits[unit];
}

std::string value_text(const Json& value, const Painter& paint) {
  std::string text =
      paint(Style::Bold, value.value("name", "")) + "  " + paint(Style::Cyan, value.value("text", ""));
  if (is_scalar(value)) return text + scalar_text(value, paint) + "\n";
  if (value.contains("trainable") && value.at("trainable") != value.at("parameters")) {
    text += ", " + value.at("trainable").dump() + " trainable";
  }
  if (value.contains("bytes") && value.at("bytes").is_number()) {
    text += "  " + paint(Style::Faint, bytes_text(value.at("bytes")));
  }
  text += "\n";
  for (const std::string& line : {note_text(value, paint), statistics_text(value, paint)}) {
    if (!line.empty()) text += line + "\n";
  }
  if (value.contains("histogram")) text += histogram_text(value.at("histogram"), paint);
  return text + (value.contains("items") ? items_text(value, paint) : data_text(value, paint));
}

}  // namespace tensorls::server
